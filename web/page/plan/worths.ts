// What plans are worth, on the same luck.

import type { Draft, Order, Worth } from "../engine/protocol";
import { shareWork } from "../engine/shared-work";
import { pause, useWork, type Working } from "../parts/use-work";

/** The games that one comparison plays in all. */
const GAMES = 200_000;
/** A chart waits this long, so that the odds of the plan itself come first. */
const CHART_DELAY_MS = 300;

/** The worth of each plan, and its gain on the first. With only the first, nothing is played. */
export function useWorths(draft: Draft, plans: Order[][]): Working<Worth[]> {
  const args = { draft: { ...draft, orders: [] }, plans };
  const goal = { runs: Math.ceil(GAMES / plans.length), seconds: 6 };
  return useWork<Worth[]>(
    async (signal, onResult) => {
      if (plans.length < 2) return onResult([]);
      if (plans.length > 2) await pause(CHART_DELAY_MS);
      await shareWork("plans", args, { ...goal, signal, onResult });
    },
    [draft.text, JSON.stringify([draft.settings, draft.seed, plans])],
  );
}

/** Each gain as a share of the greatest. */
export function weights(worths: Worth[]): number[] {
  const gains = worths.map(({ gain }) => Math.max(0, gain?.value ?? 0));
  const most = Math.max(...gains, 0.01);
  return gains.map((gain) => gain / most);
}
