// The draft that is open, and what the library makes of it.

import { batch, computed, signal } from "@preact/signals";
import type { Bundled, Checked, Draft, Outline, Setting } from "../engine/protocol";
import { quick } from "../engine/thread";
import { messageOf } from "./notices";
import { find, keep, list, remember, type Source, type Stored } from "./storage";

/** A draft that can be played. */
export interface Quest {
  /** Without any settings and orders that its text has no place for. */
  draft: Draft;
  outline: Outline;
  written: Setting[];
}

declare const EXAMPLES: Bundled[];

export const examples = EXAMPLES;
export const draft = signal<Draft>({ name: "", text: "", settings: [], orders: [], seed: "1" });
export const source = signal<Source>({ example: "" });
/** It grows each time that something else is opened. */
export const openings = signal(0);
export const checked = signal<(Checked & { text: string }) | null>(null);
/** The last good one, which stays while the draft has a fault. */
export const quest = signal<Quest | null>(null);
export const isStale = computed(() => checked.value?.outline === null);

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

let checking = new AbortController();
/** What this tab last stored or read, by which it can tell that another tab has written since. */
let stored: Stored | undefined;

function store(): void {
  const isOurs = stored && find(stored.id)?.time === stored.time;
  const id = stored && isOurs ? stored.id : Math.random().toString(36).slice(2);
  const title = quest.value?.outline.title ?? stored?.title ?? draft.value.name;
  stored = { id, title, time: Date.now(), draft: draft.value };
  keep(stored);
  if (!isSame(source.value, { id })) {
    source.value = { id };
    remember({ id });
  }
}

/** A value that the author has just changed in the text is the one that they mean. */
function withoutRewritten(settings: Setting[], now: Setting[] | null): Setting[] {
  const [before, after] = [new Map(quest.value?.written), new Map(now)];
  const isRewritten = (name: string) =>
    before.has(name) && after.has(name) && before.get(name) !== after.get(name);
  return settings.filter(([name]) => !isRewritten(name));
}

async function check(): Promise<void> {
  checking.abort();
  checking = new AbortController();
  const [asked, { signal }] = [draft.value, checking];
  const found = await quick.call("check", { draft: asked }, { signal }).catch((error): Checked => {
    const note = { isFault: true, message: messageOf(error), help: [], span: null };
    return { notes: [note], rows: null, written: null, outline: null };
  });
  if (signal.aborted) return;
  const { outline, written } = found;
  const settings = withoutRewritten(asked.settings, written);
  if (settings.length < asked.settings.length) return change({ settings });
  batch(() => {
    checked.value = { ...found, text: asked.text };
    if (!outline || !written) return;
    const playable = { ...asked, settings: outline.settings, orders: outline.orders };
    if (!isSame(playable, quest.value?.draft)) quest.value = { draft: playable, outline, written };
  });
  if (stored && outline && outline.title !== stored.title) store();
}

/** A bundled quest becomes a draft of one's own at its first change. */
export function change(changes: Partial<Draft>): Promise<void> {
  draft.value = { ...draft.value, ...changes };
  store();
  return check();
}

export const fileName = (): string => draft.value.name.replace(/(\.toml)?$/i, ".toml");

/** With other text it is no longer a bundled quest, so commands must name it as a file. */
export function changeText(text: string): Promise<void> {
  return change({ text, name: fileName() });
}

function open(opened: Draft, from: Stored | undefined): void {
  stored = from;
  batch(() => {
    draft.value = opened;
    checked.value = quest.value = null;
    openings.value++;
  });
}

const draftOf = ({ name, text }: Bundled): Draft => ({
  name,
  text,
  settings: [],
  orders: [],
  seed: "1",
});

/** False if it is no longer there. */
export async function openSource(from: Source): Promise<boolean> {
  const own = "id" in from ? find(from.id) : undefined;
  const example = examples.find(({ name }) => "example" in from && name === from.example);
  const opened = own?.draft ?? (example && draftOf(example));
  if (!opened) return false;
  open(opened, own);
  source.value = from;
  remember(from);
  await check();
  return true;
}

/** Opens what came from elsewhere. It gets a place of its own, unless the same is here already. */
export async function openDraft(opened: Draft): Promise<void> {
  const example = examples.find((it) => isSame(draftOf(it), opened));
  const twin = list().drafts.find((it) => isSame(it.draft, opened));
  const known = example ? { example: example.name } : twin && { id: twin.id };
  if (known && (await openSource(known))) return;
  open(opened, undefined);
  await change({});
}
