// One worker, which answers calls in turn, and is replaced if it crashes or has to be stopped.

import { fromBase64, gunzipped } from "./bytes";
import type { Calls, FromWorker, ToWorker } from "./protocol";

declare const WORKER_SCRIPT: string;

/** How long a cancelled call may go on before its worker is ended, which loses what that keeps. */
const GRACE_MS = 400;

const OUT_OF_MEMORY =
  "This quest ran out of memory. Try a smaller map, fewer creatures or fewer values, or use the " +
  "gridquest command, which can have more. Your draft is kept.";

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
/** It fails in a browser that is too old, and in a file that is damaged. */
export const engine = (async () => {
  const packed = fromBase64(document.getElementById("engine")?.textContent ?? "");
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(gunzipped(packed), { headers }));
})();

/** Why a call has no reply. `run` is the game that shows it, if one does. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly run: number | null = null,
  ) {
    super(message);
  }
}

export interface Options<News> {
  signal?: AbortSignal;
  file?: Uint8Array;
  /** Its turn has come. */
  onStart?: () => void;
  onNews?: (news: News) => void;
}

async function startWorker(): Promise<Worker> {
  const worker = new Worker(script);
  worker.postMessage(await engine);
  return worker;
}

export class Thread {
  #worker: Promise<Worker> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** How many calls it has yet to finish. */
  load = 0;

  async call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name][0],
    options: Options<Calls[Name][2]> = {},
  ): Promise<Calls[Name][1]> {
    this.load++;
    const answered = this.#queue.then(() => this.#ask(JSON.stringify({ [name]: args }), options));
    this.#queue = answered.catch(() => {}).then(() => this.load--);
    try {
      return (await answered) as Calls[Name][1];
    } finally {
      options.signal?.throwIfAborted();
    }
  }

  async #ask<News>(
    json: string,
    { signal, file, onStart, onNews }: Options<News>,
  ): Promise<unknown> {
    const worker = await this.start();
    signal?.throwIfAborted();
    const finished = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    return new Promise((resolve, reject) => {
      const end = (reason: unknown) => {
        worker.onmessage = null;
        worker.terminate();
        this.#worker = undefined;
        reject(reason);
      };
      const endSoon = () => {
        timer = setTimeout(() => end(signal?.reason), GRACE_MS);
      };
      signal?.addEventListener("abort", endSoon, { signal: finished.signal });
      worker.onerror = () => end(new Problem("This browser would not start a worker."));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve(data.reply);
        else if ("problem" in data) reject(new Problem(data.problem.message, data.problem.run));
        else if ("panic" in data) end(new Problem(`This is a bug in gridquest: ${data.panic}`));
        // Any other failure would have told of its panic first.
        else if ("trap" in data) end(new Problem(OUT_OF_MEMORY));
        else if (!signal?.aborted) onNews?.(data.news as News);
      };
      onStart?.();
      worker.postMessage({ json, file } satisfies ToWorker);
    }).finally(() => {
      finished.abort();
      clearTimeout(timer);
    });
  }

  /** The first call does this, unless it has been done to save time. */
  start(): Promise<Worker> {
    this.#worker ??= startWorker();
    return this.#worker;
  }
}

/** For quick calls, which must not wait behind games. */
export const quick = new Thread();
