import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Order } from "../engine/protocol";
import { Button } from "../parts/button";
import { Select } from "../parts/fields";
import { Report } from "../parts/report";
import { change, isSame, type Quest } from "../state/draft";
import { cancelSearch, findBest, found, searching, settle, watchRescue } from "./search";

export function BestPlan({ quest, orders }: { quest: Quest; orders: Order[] }): VNode {
  const most = Math.min(
    10,
    quest.outline.reserves.reduce((sum, it) => sum + it.most, 0),
  );
  const [asked, setAsked] = useState(0);
  const count = Math.min(most, asked || orders.length || 1);
  const [search, best] = [searching.value, found.value];
  const isBest = best && isSame(best.quest, quest.draft);
  return (
    <div class="row tools">
      {search ? (
        <>
          <progress aria-label="The search" value={search.share} />
          <Button disabled={!search.orders} onClick={settle}>
            Take this plan
          </Button>
          <Button onClick={cancelSearch}>Cancel</Button>
        </>
      ) : (
        <>
          <Button icon="best" look="primary" onClick={() => findBest(quest, count)}>
            Find the best plan
          </Button>
          <Select
            label="Sending"
            value={String(count)}
            options={Array.from({ length: most }, (_, it) => [`${it + 1}`, `${it + 1}`])}
            onChange={(value) => setAsked(Number(value))}
          />
          <Button icon="play" disabled={orders.length === 0} onClick={() => watchRescue(quest)}>
            Watch a game that it saves
          </Button>
          {isBest && best.replaced.length > 0 && (
            <Button icon="undo" onClick={() => change({ orders: best.replaced })}>
              Back to my plan
            </Button>
          )}
        </>
      )}
    </div>
  );
}

export function PlannersReport({ quest }: { quest: Quest }): VNode | null {
  const best = found.value;
  if (!best || !isSame(best.quest, quest.draft)) return null;
  return (
    <details class="why">
      <summary>This is the best plan found. Read the planner's report</summary>
      <Report html={best.report} />
    </details>
  );
}
