// A draft as one word, for a link or a saved copy: a version, a dot, and gzip in base64url.
// Version 1 holds a line of JSON, and then the quest's text.

import { fromBase64, gunzipText, gzip, TooLarge, toBase64 } from "../engine/bytes";
import type { Draft, Order } from "../engine/protocol";

const VERSION = "1";
const FILE_MIB = 16;
/** The library's limit on a quest file. */
export const FILE_BYTES = FILE_MIB << 20;
const HEADER_BYTES = 1 << 20;

const isText = (value: unknown) => typeof value === "string";
const isCount = (value: number) => Number.isInteger(value) && value >= 0 && value < 2 ** 32;
const isOrder = (it: Order) => [it?.turn, it?.row, it?.col].every(isCount) && isText(it.kind);
const isSetting = (it: unknown) => Array.isArray(it) && it.length === 2 && it.every(isText);

export const isSeed = (text: string): boolean =>
  /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;

/** Checks data that was stored. */
export function asDraft({ name, text, settings, orders, seed }: Draft): Draft {
  const hasTexts = [name, text, seed].every(isText) && isSeed(seed);
  if (hasTexts && settings.every(isSetting) && orders.every(isOrder)) {
    return { name, text, settings, orders, seed };
  }
  throw new TypeError("not a draft");
}

export async function pack({ text, ...rest }: Draft): Promise<string> {
  const base64 = toBase64(await gzip(`${JSON.stringify(rest)}\n${text}`));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** `source` is what a message calls the place that it came from. */
export async function unpack(packed: string, source: string): Promise<Draft> {
  // Mail wraps long lines, and a sentence can leave its last mark on the end.
  const word = packed.replace(/%(0A|0D|20)|\s/gi, "").replace(/[.,;:!?)]+$/, "");
  const [, version, body = ""] = /^(\d{1,9})\.(.*)/.exec(word) ?? [];
  if (version && version !== VERSION) {
    throw new Error(`${source} has version ${version}, so it needs a newer playground.`);
  }
  try {
    const bytes = fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"));
    const whole = await gunzipText(bytes, FILE_BYTES + HEADER_BYTES);
    const end = whole.indexOf("\n");
    const draft = asDraft({ ...JSON.parse(whole.slice(0, end)), text: whole.slice(end + 1) });
    if (new Blob([draft.text]).size > FILE_BYTES) throw new TooLarge();
    return draft;
  } catch (error) {
    throw new Error(
      error instanceof TooLarge
        ? `${source} unpacks to more than the limit of ${FILE_MIB} MiB, so it was not opened.`
        : `${source} is cut short or damaged, so it was not opened. Ask for it to be sent again.`,
    );
  }
}
