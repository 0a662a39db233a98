import type { VNode } from "preact";

const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  start: "M6 5v14M18 5l-7 7 7 7",
  end: "M18 5v14M6 5l7 7-7 7",
  again: "M20 12a8 8 0 1 1-2.5-5.8M20 3v5h-5",
  plan: "M6 21V4M6 4h12l-3 4.5 3 4.5H6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  measure: "M5 20v-8M12 20V4M19 20V9",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  save: "M12 3v12M8 11l4 4 4-4M5 20h14",
  open: "M3 6h6l2 2h10v11H3z",
  add: "M12 5v14M5 12h14",
  less: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 11v1h7v-1A6 6 0 0 0 12 3z",
  best: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  arrow: "M12 19V5M6 11l6-6 6 6",
  win: "M5 13l4.5 4.5L19 7",
  loss: "M7 7l10 10M17 7L7 17",
  draw: "M6 9h12M6 15h12",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, turn = 0 }: { name: IconName; turn?: number }): VNode {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} transform={`rotate(${turn} 12 12)`} />
    </svg>
  );
}
