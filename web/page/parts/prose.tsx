import type { VNode } from "preact";

/** The library writes words of the language in backticks. */
export function Prose({ text }: { text: string }): VNode {
  const parts = text.split("`");
  return <>{parts.map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part))}</>;
}
