// Enough of TOML to colour a quest, and to tell where in it the cursor is. The library does the
// real reading.

import {
  HighlightStyle,
  StreamLanguage,
  StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** Keys whose strings are prose or drawing, and not expressions. */
const LITERAL =
  /^(title|about|story|farewell|say|name|label|refusal|rows|glyph|shown|colour|words|arrows|grave|mark|key|result)$/;

interface Nest {
  isTable: boolean;
  path: string[];
}

export interface Reading {
  /** The path of the latest `[header]`. */
  section: string[];
  /** The braces and brackets that are open. */
  nests: Nest[];
  /** The parts of the key in hand. */
  key: string[];
  expects: "header" | "key" | "value" | "comment";
  /** What will end the string in hand. */
  quote: string;
}

const start = (): Reading => ({ section: [], nests: [], key: [], expects: "key", quote: "" });
const copy = (it: Reading): Reading => ({ ...it, nests: [...it.nests], key: [...it.key] });

/** The keys that lead from the top of the file to what is being read. */
export function pathOf({ section, nests, key, expects }: Reading): string[] {
  return [...(expects === "header" ? [] : (nests.at(-1)?.path ?? section)), ...key];
}

export const isLiteral = (reading: Reading): boolean => LITERAL.test(pathOf(reading).at(-1) ?? "");

function inString(stream: StringStream, reading: Reading): string {
  if (stream.match(reading.quote)) {
    reading.quote = "";
  } else if (reading.quote.startsWith('"') && stream.match(/^\\./)) {
    return "string";
  } else if (isLiteral(reading)) {
    stream.match(/^.[^"'\\]*/u);
  } else if (stream.match(/^(\d*d(\d+|%|F)\b[\w!]*|\d[\d.]*%?|(true|false)\b)/)) {
    return "number";
  } else if (stream.match(/^((and|or|not|where|let)\b|\w+(?=\())/)) {
    return "keyword";
  } else {
    stream.match(/^(\w+|.)/u);
  }
  return "string";
}

function inKey(stream: StringStream, reading: Reading): string | null {
  const style = reading.expects === "header" ? "heading" : "propertyName";
  if (stream.match(/^([\p{L}\p{N}_-]+|"[^"]*"|'[^']*')/u)) {
    reading.key.push(stream.current().replace(/^["']|["']$/g, ""));
    return style;
  }
  const mark = stream.next();
  if (mark === "=") reading.expects = "value";
  if (mark === "[" && reading.nests.length === 0) reading.expects = "header";
  if (mark === "]" && reading.expects === "header") reading.section = [...reading.key];
  return reading.expects === "header" ? "heading" : "punctuation";
}

function inValue(stream: StringStream, reading: Reading): string | null {
  if (stream.match(/^("""|'''|"|')/)) {
    reading.quote = stream.current();
    return "string";
  }
  if (stream.match(/^[\w.+-]+/)) return "number";
  const mark = stream.next();
  if (mark === "{" || mark === "[")
    reading.nests.push({ isTable: mark === "{", path: pathOf(reading) });
  if (mark === "{" || mark === "[" || mark === ",") {
    reading.key = [];
    reading.expects = reading.nests.at(-1)?.isTable ? "key" : "value";
  }
  return "punctuation";
}

function beginLine(reading: Reading): void {
  if (reading.quote.length === 1) reading.quote = "";
  if (reading.quote || reading.nests.length > 0) return;
  reading.key = [];
  reading.expects = "key";
}

function token(stream: StringStream, reading: Reading): string | null {
  if (stream.sol()) beginLine(reading);
  if (reading.quote) return inString(stream, reading);
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (reading.nests.length > 0 && stream.match(/^[\]}]/)) {
    reading.nests.pop();
    reading.expects = "value";
    return "punctuation";
  }
  return reading.expects === "value" ? inValue(stream, reading) : inKey(stream, reading);
}

/** How things stand after all the text before `position`. `onKey` is given the path of each key. */
export function readTo(doc: Text, position: number, onKey?: (path: string[]) => void): Reading {
  const reading = start();
  let style: string | null = null;
  for (const line of doc.slice(0, position).iterLines()) {
    const stream = new StringStream(line, 2, 2);
    beginLine(reading);
    for (style = null; !stream.eol(); stream.start = stream.pos) {
      style = token(stream, reading);
      if (style === "propertyName" || style === "heading") onKey?.(pathOf(reading));
    }
  }
  return style === "comment" ? { ...reading, expects: "comment" } : reading;
}

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
  { tag: tags.heading, color: "var(--code-heading)", fontWeight: "bold" },
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.keyword, color: "var(--code-heading)" },
  { tag: tags.punctuation, color: "var(--soft)" },
]);

export const questLanguage: Extension = [
  StreamLanguage.define<Reading>({
    startState: start,
    copyState: copy,
    token,
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(colours),
];
