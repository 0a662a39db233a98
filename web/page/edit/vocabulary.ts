// Completion and help, from the library's vocabulary.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Text } from "@codemirror/state";
import type { Place, Word } from "../engine/protocol";
import { quick } from "../engine/thread";
import { isLiteral, pathOf, readTo } from "./language";

/** A quest's own names are the keys that it declares under these. */
const DECLARING = [
  "params",
  "counters",
  "creatures",
  "terrain",
  "regions",
  "tags",
  "formulas",
  "decks",
];

function placeAt(doc: Text, position: number): Place | null {
  const reading = readTo(doc, position);
  if (reading.expects === "key" || reading.expects === "header") return { keyOf: pathOf(reading) };
  if (!reading.quote || isLiteral(reading)) return null;
  return pathOf(reading).at(-1) === "on" ? "trigger" : "expression";
}

function ownNames(doc: Text): Completion[] {
  const names = new Map<string, string>();
  readTo(doc, doc.length, (path) => {
    const [section = "", name] = path;
    if (name && DECLARING.includes(section)) names.set(name, section);
    if (path.at(-2) === "stats") names.set(path.at(-1) ?? "", "stats");
  });
  return [...names].map(([label, detail]) => ({ label, detail, boost: 1 }));
}

export async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { doc } = context.state;
  const typed = context.matchBefore(/[\p{L}_][\p{L}\p{N}_-]*/u);
  const from = typed?.from ?? context.pos;
  const place = (typed || context.explicit) && placeAt(doc, from);
  if (!place) return null;
  const words = await quick.call("words", { place });
  const options: Completion[] = words.map(({ name, about, usage }) => ({
    label: name,
    detail: usage ?? undefined,
    info: about.replaceAll("`", ""),
  }));
  if (place === "expression") options.push(...ownNames(doc));
  return { from, options, validFor: /^[\p{L}\p{N}_]*$/u };
}

/** The word of the language that is at `position`, if there is one. */
export async function wordAt(doc: Text, position: number): Promise<Word | undefined> {
  const { from, text } = doc.lineAt(position);
  const found = [...text.slice(0, 2000).matchAll(/\w+(-[a-z]+)*/g)].find(
    ({ index, 0: word }) => index <= position - from && position - from <= index + word.length,
  );
  const place = found && placeAt(doc, from + found.index);
  if (!place) return undefined;
  return (await quick.call("words", { place })).find(({ name }) => name === found[0]);
}
