// Shares runs among a worker for each core, and merges their shards as they come in.

import type { Works } from "./protocol";
import { Thread } from "./thread";

/** Long enough to be worth a message, and short enough for other work to get a turn. */
const SHARD_MS = 60;
const FIRST_SHARD_RUNS = 8;

const threads = Array.from({ length: navigator.hardwareConcurrency }, () => new Thread());
const leastBusy = () => threads.reduce((best, next) => (next.load < best.load ? next : best));

export interface Goal<Result> {
  runs: number;
  /** It settles for fewer runs after this long. */
  seconds?: number;
  signal: AbortSignal;
  /** Is given the result of the first runs, ever less often, and last that of them all. */
  onResult: (result: Result) => void;
  onProgress?: (share: number) => void;
}

/** Plays runs from 0 up, and gives their shards. */
export async function shareWork<Kind extends keyof Works>(
  kind: Kind,
  args: Works[Kind][0],
  goal: Goal<Works[Kind][1]>,
): Promise<string[]> {
  const [work, began, failed] = [{ kind, ...args }, performance.now(), new AbortController()];
  const signal = AbortSignal.any([goal.signal, failed.signal]);
  const elapsed = () => performance.now() - began;
  /** In the order of their runs, with a gap for each that is being played. */
  const shards: (string | undefined)[] = [];
  let [handedOut, played, nextMerge] = [0, 0, SHARD_MS];

  const merge = async () => {
    const gap = shards.indexOf(undefined);
    const ready = shards.slice(0, gap < 0 ? undefined : gap) as string[];
    const result = await leastBusy().call("merge", { work, shards: ready }, { signal });
    goal.onResult(result as Works[Kind][1]);
    return ready;
  };

  const playShards = async (thread: Thread) => {
    let size = FIRST_SHARD_RUNS;
    while (handedOut < goal.runs && elapsed() < 1000 * (goal.seconds ?? Infinity)) {
      const [from, to] = [handedOut, Math.min(goal.runs, handedOut + size)];
      const [place, start] = [shards.push(undefined) - 1, elapsed()];
      handedOut = to;
      shards[place] = await thread.call("shard", { work, runs: [from, to] }, { signal });
      played += to - from;
      goal.onProgress?.(played / goal.runs);
      // In long work the shards grow, so that they stay few enough to merge.
      const growth = Math.max(SHARD_MS, Math.min(start / 50, 1000)) / (elapsed() - start);
      size = Math.ceil(size * Math.min(8, Math.max(growth, thread.load > 0 ? 1 : 0.5)));
      if (elapsed() > nextMerge && shards[0] && handedOut < goal.runs) {
        nextMerge = Infinity;
        await merge();
        nextMerge = 1.4 * elapsed() + SHARD_MS;
      }
    }
  };

  try {
    await Promise.all(threads.map(playShards));
    return await merge();
  } finally {
    failed.abort();
  }
}
