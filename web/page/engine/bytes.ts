// Bytes as text, and compressed.

type Bytes = Uint8Array<ArrayBuffer>;

const PART_BYTES = 1 << 15;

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

function through(bytes: Bytes, codec: CompressionStream): ReadableStream<Bytes> {
  const source = new ReadableStream<Bytes>({
    start(stream) {
      // In parts, so that a reader who has had enough can stop the rest.
      for (let at = 0; at < bytes.length; at += PART_BYTES) {
        stream.enqueue(bytes.subarray(at, at + PART_BYTES));
      }
      stream.close();
    },
  });
  return source.pipeThrough<Bytes>(codec);
}

export async function gzip(text: string): Promise<Bytes> {
  const packed = through(new TextEncoder().encode(text), new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

export const gunzipped = (bytes: Bytes): ReadableStream<Bytes> =>
  through(bytes, new DecompressionStream("gzip"));

/** Stops with `TooLarge` as soon as it has unpacked more than `most` bytes. */
export async function gunzipText(bytes: Bytes, most: number): Promise<string> {
  const [reader, decoder] = [gunzipped(bytes).getReader(), new TextDecoder()];
  let [text, length] = ["", 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    length += read.value.length;
    if (length > most) {
      await reader.cancel();
      throw new TooLarge();
    }
    text += decoder.decode(read.value, { stream: true });
  }
  return text;
}
