/** In bytes. */
const largestFile = 20_000_000;

export const fileExtensions = ".mlir,.irdl,.pdl,.pdll,.td,.js,.mjs,.ts,.mts,.json";

export async function readText(file: File): Promise<string> {
  if (file.size > largestFile) {
    throw new Error(`it is larger than ${largestFile / 1e6} MB; use the mlir-lab command for it`);
  }
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {
    // Refused below.
  }
  throw new Error("it is not UTF-8 text");
}

export function downloadText(name: string, text: BlobPart): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
