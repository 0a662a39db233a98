// Drafts in the browser's storage, one to a key. One that cannot be written is held in memory.

import { signal } from "@preact/signals";
import type { Draft } from "../engine/protocol";
import { asDraft } from "./link";

const VERSION = 1;
const PREFIX = "gridquest.draft.";
const LAST_OPEN = "gridquest.open";

export interface Stored {
  id: string;
  title: string;
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  draft: Draft;
}

/** What can be opened again: a draft by its id, or a bundled quest by its name. */
export type Source = { id: string } | { example: string };

const unwritten = new Map<string, Stored>();

/** Why some draft is only in memory. */
export const storageProblem = signal<string | null>(null);

function read(id: string): Stored | undefined {
  try {
    const { version, title, time, draft } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    if (version !== VERSION) return undefined;
    return { id, title: String(title), time: Number(time), draft: asDraft(draft) };
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export const find = (id: string): Stored | undefined => unwritten.get(id) ?? read(id);

/** The latest first. Those that are damaged, or of another version, are counted and left alone. */
export function list(): { drafts: Stored[]; unreadable: number } {
  const found = [...new Set([...unwritten.keys(), ...storedIds()])].map(find);
  const drafts = found.filter((it) => it !== undefined).sort((a, b) => b.time - a.time);
  return { drafts, unreadable: found.length - drafts.length };
}

function writeAll(): void {
  storageProblem.value = null;
  for (const { id, ...stored } of unwritten.values()) {
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...stored }));
      unwritten.delete(id);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      storageProblem.value = isFull
        ? "This browser's storage is full"
        : "This browser forbids the page to store anything";
    }
  }
}

export function keep(stored: Stored): void {
  unwritten.set(stored.id, stored);
  writeAll();
}

export function discard(id: string): void {
  unwritten.delete(id);
  if (read(id)) localStorage.removeItem(PREFIX + id);
  writeAll();
}

/** Notes what is open: for this tab if it is reloaded, and for a new one. */
export function remember(source: Source): void {
  // A link stays in the address while that is the only place that has its quest.
  const keepsLink = "id" in source && unwritten.has(source.id);
  const address = keepsLink ? location.href : location.href.replace(/#.*/, "");
  try {
    history.replaceState(source, "", address);
    localStorage.setItem(LAST_OPEN, JSON.stringify(source));
  } catch {
    // No work is lost: the page will open on its first quest.
  }
}

export function lastOpen(): Source | null {
  try {
    return { ...JSON.parse(localStorage.getItem(LAST_OPEN) ?? "") };
  } catch {
    return null;
  }
}
