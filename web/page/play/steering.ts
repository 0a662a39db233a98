// From a person's keys and clicks to choices.

import { effect, signal } from "@preact/signals";
import { ARROWS, isAt, type Way } from "../board/geometry";
import type { At, Offer } from "../engine/protocol";
import { openings } from "../state/draft";
import {
  act,
  hasPerson,
  isRunning,
  move,
  pointAt,
  remark,
  review,
  setup,
  shown,
  speed,
} from "./game";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** The action that awaits a direction, a target or a square. */
export const aiming = signal<string | null>(null);
export const isCheating = signal(false);
export const showsHints = signal(false);
/** `null` leaves it to the quest: the odds of one with secrets would give those away. */
export const showsOdds = signal<boolean | null>(null);

const WAYS_BY_KEY: Record<string, Way | undefined> = {
  ...ARROWS,
  ...{ 7: "north-west", 8: "north", 9: "north-east", 4: "west", 6: "east" },
  ...{ 1: "south-west", 2: "south", 3: "south-east" },
  ...{ "[": "north-west", "]": "north-east", ";": "south-west", "'": "south-east" },
  ...{ Home: "north-west", PageUp: "north-east", End: "south-west", PageDown: "south-east" },
} as const;

const DIAGONALS: Record<string, Way | undefined> = {
  ArrowUp: "north-east",
  ArrowRight: "south-east",
  ArrowDown: "south-west",
  ArrowLeft: "north-west",
};

effect(() => {
  openings.value;
  showsHints.value = false;
  showsOdds.value = null;
});

effect(() => {
  setup.value;
  aiming.value = null;
});

export const offersOf = (base: string | null): Offer[] =>
  shown.value?.frame.asking?.offers.filter((offer) => offer.base === base) ?? [];

export const hasAction = (name: string): boolean =>
  shown.value?.lastAsking?.menu.some((item) => item.name === name) ?? false;

export const areOddsShown = (): boolean =>
  showsOdds.value ?? !(hasPerson.value && shown.value?.frame.hasSecrets);

function chosen(name: string): { choose: string } {
  aiming.value = null;
  return { choose: name };
}

export const choose = (name: string): void => act(() => chosen(name));

/** Takes an action, or first asks where it is to be aimed. The library words any refusal. */
export function take(base: string): void {
  act(() => {
    const [first, ...others] = offersOf(base);
    if (others.length === 0) return chosen(first?.name ?? base);
    aiming.value = aiming.value === base ? null : base;
  });
}

export function go(way: Way): void {
  act(() => {
    const base = aiming.value ?? "";
    if (hasAction(base)) return chosen(`${base} ${way}`.trim());
    remark.value = "Nobody moves by direction here.";
  });
}

export function pick(at: At): void {
  const { asking, board } = shown.value?.frame ?? {};
  const chooser = board?.tokens.find(({ id }) => id === asking?.chooser);
  const aimed = offersOf(aiming.value).find((offer) => isAt(at, offer.at));
  if (aimed) choose(aimed.name);
  else if (aiming.value !== null) remark.value = "That is not one of the marked squares.";
  else if (isAt(at, chooser?.at) && hasAction("wait")) take("wait");
  else pointAt(at);
}

export function togglePause(): void {
  const frame = shown.value?.frame;
  if (frame?.ending) move({ goTo: 1 });
  isRunning.value = Boolean(frame?.ending) || !isRunning.value;
}

function changeSpeed(by: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + by] ?? speed.value;
}

type Deed = (() => unknown) | undefined;

function whileWatching(key: string): Deed {
  const deeds: Record<string, Deed> = {
    " ": togglePause,
    ArrowLeft: () => review("back"),
    ArrowRight: () => review("forward"),
    Home: () => review({ goTo: 1 }),
    End: () => review({ goTo: shown.value?.frame.steps ?? 1 }),
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    D: () => move("toggleDebug"),
  };
  return deeds[key];
}

function whileSteering(key: string, hasShift: boolean): Deed {
  const asking = shown.value?.lastAsking;
  const way = (hasShift && DIAGONALS[key]) || WAYS_BY_KEY[key];
  const item = asking?.menu.find((it) => it.key === key);
  if (way) return () => go(way);
  if (item) return () => take(item.name);
  if (["5", ".", " "].includes(key) && hasAction("wait")) return () => take("wait");
  if (key === asking?.cheatKey) return () => (isCheating.value = true);
  if (key === "I") return () => (showsHints.value = !showsHints.value);
  return key === "Escape" ? () => (aiming.value = null) : undefined;
}

/** Leaves a key to whatever has the focus, if that has a use for it. */
export function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isTaken =
    target.closest("input, select, textarea, dialog, .log, header, nav, aside") ||
    (event.key === " " && target.closest("button, summary"));
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const isSteering = hasPerson.value && !shown.value?.frame.ending;
  const toggleOdds = () => (showsOdds.value = !areOddsShown());
  const deed =
    (isSteering ? whileSteering(key, event.shiftKey) : whileWatching(key)) ??
    (key === "O" ? toggleOdds : undefined);
  if (deed) event.preventDefault();
  deed?.();
}
