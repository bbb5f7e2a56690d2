import { deserialize, NewerFormatError, serialize, type Workspace } from "./workspace.ts";

export const linkPrefix = "#share=";

/** In characters. Chromium opens no URL above 2 MiB. */
const longestLink = 1_000_000;
/** In bytes, once unpacked. */
const largestContent = 8_000_000;

export class LinkError extends Error {}

export async function encodeLink(workspace: Workspace): Promise<string> {
  const content = new Blob([serialize(workspace)]);
  const packed = new Response(content.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (content.size > largestContent || base64.length > longestLink) {
    throw new LinkError("This is too large for a link. Use Export to download it as a file.");
  }
  return linkPrefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function refuseOversized(): never {
  throw new LinkError("This link holds too much to be opened. Ask for the work as a file.");
}

async function unpack(payload: string): Promise<string> {
  if (payload.length > longestLink) refuseOversized();
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  // A piece is unpacked whole, to as much as a thousand times its size.
  const pieceSize = 1024;
  const pieces = new ReadableStream<BufferSource>({
    start(output) {
      for (let at = 0; at < bytes.length; at += pieceSize) {
        output.enqueue(bytes.subarray(at, at + pieceSize));
      }
      output.close();
    },
  });
  let size = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > largestContent) refuseOversized();
      output.enqueue(chunk);
    },
  });
  const unpacked = pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limiter);
  return new Response(unpacked).text().catch((error: unknown) => {
    if (size > largestContent) refuseOversized();
    throw error;
  });
}

export async function decodeLink(fragment: string): Promise<Workspace> {
  try {
    return deserialize(await unpack(fragment.slice(linkPrefix.length)));
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError(
      error instanceof NewerFormatError
        ? `This link needs a newer playground: ${error.message}.`
        : "This link is damaged, or was cut short when it was copied. Ask for it again.",
    );
  }
}
