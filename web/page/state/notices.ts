// Messages about the page as a whole.

import { signal } from "@preact/signals";

const NEWS_MS = 5000;

export interface Notice {
  text: string;
  isProblem: boolean;
}

export const notice = signal<Notice | null>(null);

/** It goes by itself, and does not take the place of a problem. */
export function tell(text: string): void {
  if (notice.value?.isProblem) return;
  const news = { text, isProblem: false };
  notice.value = news;
  setTimeout(() => {
    if (notice.value === news) notice.value = null;
  }, NEWS_MS);
}

export const isCancellation = (error: unknown): boolean =>
  error instanceof DOMException && error.name === "AbortError";

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** It stays until it is dismissed. */
export function warn(error: unknown): void {
  if (!isCancellation(error)) notice.value = { text: messageOf(error), isProblem: true };
}
