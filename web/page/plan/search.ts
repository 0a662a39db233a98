// The search for the best plan, and for a game that a plan saves.

import { effect, signal } from "@preact/signals";
import type { Order } from "../engine/protocol";
import { Thread } from "../engine/thread";
import { usualPlayers } from "../parts/fields";
import { startGame } from "../play/game";
import { change, openings, type Quest, quest } from "../state/draft";
import { tell, warn } from "../state/notices";

interface Searching {
  /** The best so far. */
  orders: Order[] | null;
  share: number;
}

interface Found {
  /** The plan, and the quest that it is best for. */
  quest: Quest["draft"];
  report: string;
  /** The plan that it took the place of. */
  replaced: Order[];
}

const planner = new Thread();
let current = new AbortController();
let nextRun = 0;

export const searching = signal<Searching | null>(null);
export const found = signal<Found | null>(null);

export function cancelSearch(): void {
  current.abort();
  current = new AbortController();
  searching.value = null;
}

/** Ends the search, and takes the best so far. */
export function settle(): void {
  const orders = searching.value?.orders;
  cancelSearch();
  if (orders) change({ orders });
}

effect(() => {
  // A search is for the quest as it was.
  quest.value;
  cancelSearch();
});

effect(() => {
  openings.value;
  found.value = null;
  nextRun = 0;
});

export async function findBest({ draft }: Quest, count: number): Promise<void> {
  cancelSearch();
  const { signal } = current;
  searching.value = { orders: null, share: 0 };
  try {
    const best = await planner.call(
      "plan",
      { draft: { ...draft, orders: [] }, count },
      {
        signal,
        onNews: ({ orders, done, expected }) => {
          searching.value = { orders, share: done / Math.max(done, expected, 1) };
        },
      },
    );
    if (!best) return;
    const { orders, report } = best;
    found.value = { quest: { ...draft, orders }, report, replaced: draft.orders };
    await change({ orders });
  } catch (error) {
    warn(error);
  } finally {
    if (!signal.aborted) searching.value = null;
  }
}

/** Each call shows another. */
export async function watchRescue(quest: Quest): Promise<void> {
  const args = { draft: quest.draft, first: nextRun };
  const run = await planner.call("savedRun", args, { signal: current.signal }).catch(warn);
  nextRun = typeof run === "number" ? run + 1 : 0;
  if (run === null) tell("This plan saves none of the games that were tried.");
  if (typeof run !== "number") return;
  await startGame({ quest, run, players: usualPlayers(quest.outline.sides), rescue: "with" });
}
