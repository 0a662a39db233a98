// Links and files, in and out.

import { quick } from "../engine/thread";
import { resumeGame } from "../play/game";
import { draft, examples, fileName, openDraft, openSource, quest } from "./draft";
import { FILE_BYTES, pack, unpack } from "./link";
import { messageOf, notice, warn } from "./notices";
import { lastOpen, type Source } from "./storage";
import { tab } from "./tab";

/** A saved game holds its quest, and its steps too. */
const SAVE_BYTES = 8 * FILE_BYTES;

/** The page as it came, before anything was drawn in it. */
const blankPage = document.documentElement.cloneNode(true) as HTMLElement;

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The quest's file name, with another ending. */
export const nameWith = (ending: string): string =>
  fileName()
    .replace(/.*[/\\]/, "")
    .replace(/\.toml$/, ending);

export const saveQuest = (): void => download(nameWith(".toml"), draft.value.text);

export async function saveCopy(): Promise<void> {
  const page = blankPage.cloneNode(true) as HTMLElement;
  page.querySelector("#quest")?.replaceChildren(await pack(draft.value));
  page.querySelector("title")?.replaceChildren(quest.value?.outline.title ?? fileName());
  download(nameWith(".html"), `<!doctype html>\n${page.outerHTML}`);
}

export async function makeLink(): Promise<string> {
  return `${location.href.replace(/#.*/, "")}#${await pack(draft.value)}`;
}

export async function openNew(): Promise<void> {
  const { text = "" } = examples.find(({ name }) => name === "starter") ?? {};
  tab.value = "edit";
  await openDraft({ name: "my-quest.toml", text, settings: [], orders: [], seed: "1" });
}

/** A quest or a saved game, whatever its name. */
export async function openFile(chosen: File): Promise<void> {
  notice.value = null;
  try {
    const start = await chosen.slice(0, 100).text();
    // TOML never starts with a brace.
    if (/^\W*\{/.test(start) && !start.includes("#")) {
      if (chosen.size > SAVE_BYTES) throw new Error("it is too large for the playground");
      const file = new Uint8Array(await chosen.arrayBuffer());
      const saved = await quick.call("readSave", {}, { file });
      await openDraft(saved.draft);
      return resumeGame(file, saved);
    }
    const file = new Uint8Array(await chosen.slice(0, FILE_BYTES + 1).arrayBuffer());
    const text = await quick.call("decode", { name: chosen.name }, { file });
    await openDraft({ name: chosen.name, text, settings: [], orders: [], seed: "1" });
    if (!quest.value) tab.value = "edit";
  } catch (error) {
    warn(`${chosen.name} was not opened: ${messageOf(error).replace(/^error: /, "")}`);
  }
}

/** False if there is nothing in `packed`, or nothing that can be opened. */
async function openPacked(packed: string | null | undefined, source: string): Promise<boolean> {
  const opened = packed && (await unpack(packed, source).catch(warn));
  if (opened) await openDraft(opened);
  return Boolean(opened);
}

export const openLink = (): Promise<boolean> => openPacked(location.hash.slice(1), "This link");

/** The first that there is of: a link, this tab's draft, a copy's quest, and the last draft. */
export async function openAtStart(): Promise<void> {
  const reopen = (from: Source | null) => from !== null && openSource(from);
  const isOpen =
    (await openLink()) ||
    (await reopen(history.state)) ||
    (await openPacked(document.getElementById("quest")?.textContent, "The quest in this copy")) ||
    (await reopen(lastOpen()));
  if (!isOpen) await openSource({ example: "dragons-hollow" });
}
