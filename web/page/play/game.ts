// The game on show. It lives in a worker of its own, which gives a frame for each move.

import { batch, computed, effect, signal } from "@preact/signals";
import { choreograph } from "../board/choreography";
import type { Motion } from "../board/tokens";
import type { Asking, At, Frame, Move } from "../engine/protocol";
import { type Problem, Thread } from "../engine/thread";
import { playersFor } from "../parts/fields";
import { asProblem } from "../parts/use-work";
import { openings, type Quest, quest } from "../state/draft";
import { isCancellation, messageOf } from "../state/notices";
import { tab } from "../state/tab";

const BEAT_MS = 280;
const LONGEST_STEP_MS = 2400;
/** A person should not have to wait for their own move. */
const PERSON_HASTE = 2.2;

export interface Setup {
  quest: Quest;
  run: number;
  players: string[];
  /** For a game that the orders save: whether it is shown with them. */
  rescue?: "with" | "without";
}

export interface Shown {
  frame: Frame;
  motion: Motion;
  /** The latest choice that a person was asked for, which stays on show while others move. */
  lastAsking: Asking | null;
}

const table = new Thread();
table.start();
let current = new AbortController();
let moves: Promise<unknown> = Promise.resolve();

export const setup = signal<Setup | null>(null);
export const shown = signal<Shown | null>(null);
export const problem = signal<Problem | null>(null);
/** Why a choice was refused, or what is on a square. */
export const remark = signal("");
export const isRunning = signal(true);
export const speed = signal(1);
/** Whether a person has put anything into this game, so that it is not to be dropped unasked. */
export const hasChosen = signal(false);
export const hasPerson = computed(() => setup.value?.players.includes("person") ?? false);

effect(() => {
  openings.value;
  current.abort();
  setup.value = shown.value = problem.value = null;
});

function show(frame: Frame, before: Shown | null): void {
  const [earlier, now] = [before?.frame.board.tokens ?? [], frame.board.tokens];
  const steps = choreograph(frame.beats, [...earlier, ...now]);
  const haste = speed.value * (hasPerson.value ? PERSON_HASTE : 1);
  const beatMs = Math.min(BEAT_MS, LONGEST_STEP_MS / steps.length) / haste;
  const departed = earlier.filter(
    ({ id }) => steps.poses.has(id) && !now.some((it) => it.id === id),
  );
  const lastAsking = frame.asking ?? (frame.passTo ? null : (before?.lastAsking ?? null));
  shown.value = { frame, motion: { ...steps, beatMs, departed }, lastAsking };
}

async function open(next: Setup, begin: (signal: AbortSignal) => Promise<Frame>): Promise<void> {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  batch(() => {
    setup.value = next;
    shown.value = problem.value = null;
    remark.value = "";
    hasChosen.value = false;
    isRunning.value = true;
    tab.value = "play";
  });
  try {
    show(await begin(signal), null);
  } catch (error) {
    if (!isCancellation(error)) problem.value = asProblem(error);
  }
}

export function startGame(next: Setup): Promise<void> {
  const { quest, run, players, rescue } = next;
  const draft = rescue === "without" ? { ...quest.draft, orders: [] } : quest.draft;
  return open(next, (signal) => table.call("start", { draft, run, players }, { signal }));
}

/** Starts a game of `quest` that is like the last one, but for `changes`. */
export function restart(quest: Quest, changes: Partial<Setup> = {}): void {
  const { run = 0, players = ["person"] } = setup.value ?? {};
  startGame({ quest, run, players: playersFor(quest.outline.sides, players), ...changes });
}

/** The saved game's draft must be the one that is open. */
export async function resumeGame(file: Uint8Array, saved: Omit<Setup, "quest">): Promise<void> {
  if (!quest.value) return;
  const next = { quest: quest.value, run: saved.run, players: saved.players };
  await open(next, (signal) => table.call("resume", {}, { signal, file }));
  hasChosen.value = hasPerson.value;
}

export const record = (signal?: AbortSignal): Promise<string> =>
  table.call("record", {}, { signal });

type Play = (step: Move) => Promise<void>;

/** Each of a person's moves waits for the one before, since it depends on what that brings. */
function inTurn(act: (play: Play, signal: AbortSignal) => Promise<void>): void {
  const { signal } = current;
  const play: Play = async (step) =>
    show(await table.call("play", { step }, { signal }), shown.value);
  moves = moves
    .then(() => (signal.aborted || !shown.value ? undefined : act(play, signal)))
    .catch((error) => {
      if (!isCancellation(error)) remark.value = messageOf(error);
    });
}

export const canGoOn = ({ step, steps, passTo }: Frame): boolean => step < steps && !passTo;

export function move(step: Move): void {
  inTurn((play) => play(step));
}

/** Plays the next step, unless the game has been paused or has moved on from `from` by then. */
export function advance(from: Shown): void {
  inTurn(async (play) => {
    if (shown.value === from && isRunning.value) await play("forward");
  });
}

/** Pauses, and moves through what has been played. */
export function review(step: Move): void {
  isRunning.value = false;
  move(step);
}

/** One who is quicker than the animation skips the rest of it. */
async function catchUp(play: Play): Promise<void> {
  while (isRunning.value && shown.value && canGoOn(shown.value.frame)) await play("forward");
}

async function commit(play: Play, step: Move): Promise<void> {
  if (!shown.value?.frame.asking) {
    const isBehind = shown.value && canGoOn(shown.value.frame);
    remark.value = isBehind ? "This is an earlier step. Go to the latest one to play on." : "";
    return;
  }
  await play(step);
  remark.value = "";
  hasChosen.value = isRunning.value = true;
}

type Choice = { choose: string } | { cheat: string };

/** `decide` is asked once the choice is on show, and may leave it open. */
export function act(decide: () => Choice | undefined): void {
  inTurn(async (play) => {
    await catchUp(play);
    const choice = decide();
    if (choice) await commit(play, choice);
  });
}

/** Steps toward a square, or else tells what is on it. */
export function pointAt(at: At): void {
  inTurn(async (play, signal) => {
    if (hasPerson.value) await catchUp(play);
    const { step, words } = await table.call("point", { at }, { signal });
    if (step) await commit(play, { choose: step });
    else remark.value = words;
  });
}
