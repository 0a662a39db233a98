import type { VNode } from "preact";
import type { Summary } from "../engine/protocol";
import type { Problem } from "../engine/thread";
import { Button } from "./button";
import { Icon } from "./icon";

type OnRun = (run: number) => void;

/** Each ending with its share. With `onRun`, a click on one plays a game that ends in that way. */
export function Endings({ summary, onRun }: { summary: Summary; onRun?: OnRun }): VNode {
  return (
    <ul class="endings">
      {summary.endings.map(({ name, result, share, run }) => {
        const row = (
          <>
            <Icon name={result} />
            <span class="name">
              {name}
              <span class="unseen">, a {result}: </span>
            </span>
            <b>{share.text}</b>
            <span class="meter">
              <i style={{ width: `${100 * share.value}%` }} />
            </span>
          </>
        );
        return (
          <li key={name} class={result}>
            {onRun && run !== null ? (
              <button type="button" title="Watch a game that ends so" onClick={() => onRun(run)}>
                {row}
                <Icon name="play" />
              </button>
            ) : (
              <div>{row}</div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function ProblemBox({ problem, onRun }: { problem: Problem; onRun?: OnRun }): VNode {
  const { message, run } = problem;
  return (
    <div class="problem" role="alert">
      <pre>{message}</pre>
      {onRun && run !== null && (
        <Button icon="play" onClick={() => onRun(run)}>
          Watch it happen
        </Button>
      )}
    </div>
  );
}
