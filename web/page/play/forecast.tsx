// What lies ahead of the position on show: its odds, and hints.

import type { VNode } from "preact";
import type { Advised, Frame, Position, Summary } from "../engine/protocol";
import { shareWork } from "../engine/shared-work";
import { Thread } from "../engine/thread";
import { Button } from "../parts/button";
import { playersFor } from "../parts/fields";
import { Endings, ProblemBox } from "../parts/odds";
import { useWork, type Working } from "../parts/use-work";
import { record, type Setup } from "./game";
import { areOddsShown, choose, showsOdds } from "./steering";

const GOAL = { runs: 10_000, seconds: 2 };

const advisor = new Thread();

/** The chance of a win at each step of a game that has been shown. */
export const chances = new WeakMap<Setup, number[]>();

/** Players that think are too slow for thousands of games. */
const standIns = ({ quest, players }: Setup) =>
  playersFor(quest.outline.sides, players, ["person", "search", "best"]);

async function position(setup: Setup, step: number, signal: AbortSignal): Promise<Position> {
  return { record: await record(signal), step, players: standIns(setup) };
}

export function useOnwardOdds(setup: Setup, step: number | undefined): Working<Summary> {
  const isWanted = areOddsShown();
  return useWork<Summary>(
    async (signal, show) => {
      if (!isWanted || step === undefined) return;
      const onResult = (summary: Summary) => {
        const known = chances.get(setup) ?? [];
        known[step] = summary.win.value;
        chances.set(setup, known);
        show(summary);
      };
      const from = await position(setup, step, signal);
      await shareWork("onward", { from }, { ...GOAL, signal, onResult });
    },
    [setup, step, isWanted],
  );
}

export function OnwardOdds(props: { setup: Setup; frame: Frame; odds: Working<Summary> }): VNode {
  const { result, problem, isBusy } = props.odds;
  const [isShown, [standIn]] = [areOddsShown(), standIns(props.setup)];
  return (
    <section class="card onward" aria-label="Odds from here" aria-busy={isBusy}>
      <div class="card-head">
        <h2>From here</h2>
        <Button look="quiet" shortcut="O" onClick={() => (showsOdds.value = !isShown)}>
          {isShown ? "Hide" : "Show the odds"}
        </Button>
      </div>
      {isShown && problem && <ProblemBox problem={problem} />}
      {isShown && !problem && result && <Endings summary={result} />}
      {isShown && standIn && (
        <p class="note">
          If {standIn === "script" ? "the script" : "a random player"} played on.
          {props.frame.hasSecrets && " They are worked out from things that you cannot see."}
        </p>
      )}
    </section>
  );
}

export function useHint(
  setup: Setup,
  frame: Frame | undefined,
  isWanted: boolean,
): Working<Advised> {
  const step = isWanted && frame?.asking ? frame.step : undefined;
  return useWork<Advised>(
    async (signal, show) => {
      if (step === undefined) return;
      const from = await position(setup, step, signal);
      for (let isFinal = false; !isFinal; ) {
        // A slice is never cut short, which would lose all that has been explored.
        const hint = await advisor.call("hint", { from });
        show(hint);
        isFinal = hint.isFinal || signal.aborted;
      }
    },
    [setup, step],
  );
}

export function Hints({ hint }: { hint: Working<Advised> }): VNode {
  const { result, problem, isCurrent } = hint;
  return (
    <section class={`card hints ${isCurrent ? "" : "waiting"}`} aria-label="Hints">
      <h2>{result?.isFinal ? "Hint" : "Hint so far"}</h2>
      {problem && <ProblemBox problem={problem} />}
      <p aria-live="polite">{result?.heading.replace(/^Hint: /, "") ?? "Thinking…"}</p>
      <ul>
        {result?.options.map(([action, figure]) => (
          <li key={action}>
            <button type="button" onClick={() => isCurrent && choose(action)}>
              <span>{action}</span> <span class="note">{figure}</span>
            </button>
          </li>
        ))}
      </ul>
      {result?.seesSecrets && <p class="note">Hints look at things that you cannot see.</p>}
    </section>
  );
}
