// A worker's script: it is sent the engine, and then passes calls to it.

import type { Engine, FromWorker, ToWorker } from "./protocol";

let engine: Engine;

const bytesAt = (start: number, length: number) =>
  new Uint8Array(engine.memory.buffer, start, length);
const send = (message: FromWorker) => postMessage(message);
const post = (start: number, length: number) =>
  send(JSON.parse(new TextDecoder().decode(bytesAt(start, length))));

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      engine = new WebAssembly.Instance(data, { worker: { post } }).exports as unknown as Engine;
      return;
    }
    const [json, file] = [new TextEncoder().encode(data.json), data.file ?? []];
    const length = json.length + file.length;
    const inbox = bytesAt(engine.inbox(length), length);
    inbox.set(json);
    inbox.set(file, json.length);
    engine.answer(json.length);
  } catch (error) {
    send({ trap: String(error) });
  }
};
