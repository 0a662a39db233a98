import type { VNode } from "preact";
import { useId } from "preact/hooks";

interface SelectProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

const PLAYERS: [string, string][] = [
  ["person", "A person"],
  ["script", "The script"],
  ["random", "Random"],
  ["search", "Looking ahead"],
  ["best", "Best play"],
];

/** The player of each side that is not told otherwise. `sides` tells which have a script. */
export const usualPlayers = (sides: boolean[]): string[] =>
  sides.map((hasScript) => (hasScript ? "script" : "random"));

/** Those of `wanted` that the quest allows, and the usual players for the rest. */
export function playersFor(sides: boolean[], wanted: string[], without: string[] = []): string[] {
  return usualPlayers(sides).map((usual, side) => {
    const name = wanted[side];
    return !name || name === "script" || without.includes(name) ? usual : name;
  });
}

interface PlayersProps {
  sides: boolean[];
  players: string[];
  without?: string[];
  /** The first side that can be chosen for. */
  from?: number;
  onChange: (players: string[]) => void;
}

export function Players({ sides, players, without, from = 0, onChange }: PlayersProps): VNode {
  const select = (hasScript: boolean, side: number) => (
    <Select
      key={side}
      label={side === 0 ? "Player" : "Opponent"}
      value={players[side] ?? ""}
      options={PLAYERS.filter(([it]) => !without?.includes(it) && (hasScript || it !== "script"))}
      onChange={(name) => onChange(players.with(side, name))}
    />
  );
  return <>{sides.map(select).slice(from)}</>;
}
