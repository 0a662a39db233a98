// Shares runs among a worker for each core, and merges their shards as they come in.

import type { Works } from "./protocol";
import { Thread } from "./thread";

/** Long enough to be worth a message, and short enough for other work to get a turn. */
const SHARD_MS = 60;
const LONGEST_SHARD_MS = 300;
const FIRST_SHARD_RUNS = 4;

const threads = Array.from({ length: navigator.hardwareConcurrency }, () => new Thread());
const leastBusy = () => threads.reduce((best, next) => (next.load < best.load ? next : best));

/**
 * How long the next shard should take. Work with many variants loads them all for each shard, and
 * the quickest shows how long that takes. Work that had to wait for its turn gets as long again.
 * In long work the shards grow, to stay few enough to merge.
 */
const shardTime = (quickest: number, waited: number, elapsed: number) =>
  Math.min(Math.max(SHARD_MS, 4 * quickest, waited, elapsed / 50), LONGEST_SHARD_MS + quickest);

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
    let [size, start, quickest] = [FIRST_SHARD_RUNS, 0, Infinity];
    const onStart = () => {
      start = elapsed();
    };
    while (handedOut < goal.runs && elapsed() < 1000 * (goal.seconds ?? Infinity)) {
      const runs: [number, number] = [handedOut, Math.min(goal.runs, handedOut + size)];
      const [place, asked] = [shards.push(undefined) - 1, elapsed()];
      handedOut = runs[1];
      shards[place] = await thread.call("shard", { work, runs }, { signal, onStart });
      played += runs[1] - runs[0];
      goal.onProgress?.(played / goal.runs);
      const took = Math.max(1, elapsed() - start);
      quickest = Math.min(quickest, took);
      size = Math.ceil(size * Math.min(32, shardTime(quickest, start - asked, start) / took));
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
