// Picks the turn of an order, on a chart of what each turn would be worth.

import type { VNode } from "preact";
import type { Worth } from "../engine/protocol";
import { weights } from "./worths";

const MOST_BARS = 40;

/** The turns to try: all that there are, or else the first few. */
export const turnsToTry = ([first, last]: [number, number]): number[] =>
  Array.from({ length: Math.min(last - first + 1, MOST_BARS) }, (_, place) => first + place);

interface Props {
  turn: number;
  allowed: [number, number];
  /** For each turn to try. */
  worths: Worth[];
  onChange: (turn: number) => void;
}

export function TurnChart({ turn, allowed, worths, onChange }: Props): VNode {
  const [turns, heights] = [turnsToTry(allowed), weights(worths)];
  const gain = worths[turns.indexOf(turn)]?.gain;
  return (
    <div class="turn-chart" style={{ "--bars": turns.length }}>
      {turns.map((it, place) => (
        <div key={it} class={it === turn ? "chosen" : ""} aria-hidden="true">
          <i style={{ height: `${2 + 98 * (heights[place] ?? 0)}%` }}>
            {it === turn && <b>{gain?.text}</b>}
          </i>
          <span>{(it === turn || place === 0 || it % 5 === 0) && it}</span>
        </div>
      ))}
      <input
        type="range"
        aria-label="Turn, on the chart"
        aria-valuetext={`Turn ${turn}${gain ? `, worth ${gain.text} points` : ""}`}
        min={turns[0]}
        max={turns.at(-1)}
        value={turn}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
