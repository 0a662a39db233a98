// Bytes as text, and compressed.

type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export class TooLarge extends Error {}

async function collected(stream: ReadableStream<Bytes>, most: number): Promise<Bytes> {
  const [reader, chunks] = [stream.getReader(), [] as Bytes[]];
  let length = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    length += read.value.length;
    if (length > most) {
      await reader.cancel();
      throw new TooLarge();
    }
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export function gzip(text: string): Promise<Bytes> {
  return collected(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")), Infinity);
}

/** Stops with `TooLarge` as soon as it has unpacked more than `most` bytes. */
export function gunzip(bytes: Bytes, most = Infinity): Promise<Bytes> {
  return collected(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")), most);
}
