// Squares that can be chosen. They take one stop of the Tab key, and the arrows move among them.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { At } from "../engine/protocol";
import { ARROWS, isAt, nearest, nextToward, onto } from "./geometry";

export interface Choice {
  at: At;
  label: string;
  /** From 0 to 1: how large a disc to draw on it. */
  weight?: number;
}

interface Props {
  choices: Choice[];
  look: "target" | "open" | "plain";
  near: At;
  takesFocus?: boolean;
  /** For the keyboard. A click is the board's to handle. */
  onChoose: (at: At) => void;
}

export function Squares({ choices, look, near, takesFocus, onChoose }: Props): VNode {
  const group = useRef<SVGGElement>(null);
  const [moved, setMoved] = useState<At>();
  const squares = choices.map(({ at }) => at);
  const cursor = nearest(squares, moved ?? near);
  const focus = () => group.current?.querySelector<SVGElement>("[tabindex='0']")?.focus();
  useLayoutEffect(() => {
    if (takesFocus || moved) focus();
  }, [moved]);

  const onKey = (event: KeyboardEvent, at: At) => {
    const way = ARROWS[event.key];
    if (way) setMoved(nextToward(squares, at, way) ?? at);
    else if (event.key === "Enter" || event.key === " ") onChoose(at);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <g class={`squares ${look}`} ref={group}>
      {choices.map(({ at, label, weight }) => (
        <g
          key={String(at)}
          role="button"
          tabindex={isAt(at, cursor) ? 0 : -1}
          style={{ transform: onto(at) }}
          onKeyDown={(event) => onKey(event, at)}
          onClick={(event) => {
            // A screen reader's click has no place on the board.
            if (event.detail !== 0) return;
            event.stopPropagation();
            onChoose(at);
          }}
        >
          <title>{label}</title>
          <rect x="-18" y="-18" width="36" height="36" rx="7" />
          {weight !== undefined && <circle r={2 + 13 * weight} opacity={0.35 + 0.6 * weight} />}
        </g>
      ))}
    </g>
  );
}
