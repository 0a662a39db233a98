// The work behind the Measure tab. Each kind of study keeps its latest report.

import { effect, signal } from "@preact/signals";
import type { Question } from "../engine/protocol";
import { shareWork } from "../engine/shared-work";
import { type Problem, Thread } from "../engine/thread";
import { asProblem } from "../parts/use-work";
import { openings, type Quest } from "../state/draft";

/** Watching a game takes longer than playing it, and a map needs fewer. */
const MOST_SURVEYED = 20_000;

export type Kind = "odds" | "sweep" | "sensitivity" | "solve";

export interface Asked {
  kind: Kind;
  quest: Quest;
  question: Question;
  runs: number;
  vary: string[];
  within: number | null;
}

export interface Study {
  asked: Asked;
  status: "running" | "done" | "cancelled" | "failed";
  /** How much is done, where that can be told. */
  share?: number;
  html?: string;
  problem?: Problem;
}

export const studies = signal<Partial<Record<Kind, Study>>>({});

const solver = new Thread();
const running = new Map<Kind, AbortController>();

function update(kind: Kind, changes: Partial<Study>): void {
  const study = studies.value[kind];
  if (study) studies.value = { ...studies.value, [kind]: { ...study, ...changes } };
}

export function cancel(kind: Kind): void {
  running.get(kind)?.abort();
  update(kind, { status: "cancelled" });
}

effect(() => {
  openings.value;
  for (const work of running.values()) work.abort();
  studies.value = {};
});

async function work(asked: Asked, signal: AbortSignal): Promise<unknown> {
  const { kind, question, runs, vary, within } = asked;
  const onResult = (html: string) => update(kind, { html });
  const goal = (runs: number, from = 0, to = 1) => {
    const onProgress = (share: number) => update(kind, { share: from + (to - from) * share });
    return { runs, signal, onResult, onProgress };
  };
  switch (kind) {
    case "odds": {
      const surveyed = Math.min(runs, MOST_SURVEYED);
      const split = runs / (runs + 2 * surveyed);
      const simulated = await shareWork("simulation", { question }, goal(runs, 0, split));
      return shareWork("survey", { question, simulated }, goal(surveyed, split, 1));
    }
    case "sweep":
      return shareWork("sweep", { question, vary }, goal(runs));
    case "sensitivity":
      return shareWork("sensitivity", { question }, goal(runs));
    case "solve":
      return onResult(
        await solver.call("solve", { question, within }, { signal, onNews: onResult }),
      );
  }
}

export async function begin(asked: Asked): Promise<void> {
  const [{ kind }, stop] = [asked, new AbortController()];
  running.get(kind)?.abort();
  running.set(kind, stop);
  studies.value = { ...studies.value, [kind]: { asked, status: "running" } };
  try {
    await work(asked, stop.signal);
    update(kind, { status: "done" });
  } catch (error) {
    if (!stop.signal.aborted)
      update(kind, { status: "failed", problem: asProblem(error), html: undefined });
  }
}
