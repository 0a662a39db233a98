import { signal } from "@preact/signals";

export type Tab = "play" | "plan" | "edit" | "measure";

export const tab = signal<Tab>("play");
