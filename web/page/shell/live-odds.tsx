// The odds of the open quest, which follow every change.

import type { VNode } from "preact";
import type { Summary } from "../engine/protocol";
import { shareWork } from "../engine/shared-work";
import { usualPlayers } from "../parts/fields";
import { Icon } from "../parts/icon";
import { Endings, ProblemBox } from "../parts/odds";
import { useWork, type Working } from "../parts/use-work";
import { startGame } from "../play/game";
import { isStale, type Quest } from "../state/draft";

const GOAL = { runs: 100_000, seconds: 6 };

export function useOdds(quest: Quest | null): Working<Summary> {
  return useWork<Summary>(
    async (signal, onResult) =>
      quest && shareWork("odds", { draft: quest.draft }, { ...GOAL, signal, onResult }),
    [quest],
  );
}

export function LiveOdds({ quest, odds }: { quest: Quest; odds: Working<Summary> }): VNode {
  const { result, problem, isBusy, isCurrent } = odds;
  const players = usualPlayers(quest.outline.sides);
  const onRun = (run: number) => startGame({ quest, run, players });
  const isOld = result && (isStale.value || problem);
  const steering = { script: ", played by the script", random: ", played at random" };
  const sent = quest.draft.orders.length;
  return (
    <section class="card odds" aria-label="Odds" aria-busy={isBusy}>
      <div class="card-head">
        <h2>Chance of a win</h2>
        {isOld && (
          <span class="tag warning">
            <Icon name="warning" /> Stale
          </span>
        )}
        {!isOld && sent > 0 && <span class="tag">with {sent} sent</span>}
      </div>
      {problem && <ProblemBox problem={problem} onRun={onRun} />}
      {!result && !problem && <p class="headline">…</p>}
      {result && (
        <div class={isOld ? "stale" : ""} data-current={isCurrent}>
          <p class="headline">
            <b>{result.win.text}</b>
            <span class="note" title="95% interval">
              <span class="unseen">95% interval: </span>
              {result.win.interval}
            </span>
          </p>
          <Endings summary={result} onRun={onRun} />
          <p class="note">
            From {result.games}
            {steering[players[0] as "script" | "random"]}. Mean turns: {result.turns.text}.
            {result.reward && ` Mean reward: ${result.reward.text}.`}
          </p>
        </div>
      )}
    </section>
  );
}
