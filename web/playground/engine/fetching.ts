// Ways to fetch a file of the site, each with a message for what goes wrong.

export type OnProgress = (fraction: number) => void;

/** In seconds. No time limit runs while a job waits for a download, so this stands in. */
const longestSilence = 30;

async function whyRefused(url: URL | string, response: Response): Promise<string> {
  const { status, headers } = response;
  // `mlir-lab serve` tells in this way what has not been built yet.
  const explains = status === 503 && headers.get("content-type")?.startsWith("text/plain");
  const explanation = explains ? (await response.text()).trim().slice(0, 300) : "";
  return explanation || `${url} gave HTTP status ${status}`;
}

export async function download(url: URL | string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(await whyRefused(url, response));
  return response;
}

/** Returns what gives a JSON file as `read` makes it. A failure is not kept. */
export function onceDownloaded<Json, T>(url: string, read: (json: Json) => T): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= download(url)
      .then(async (response) => read(await response.json()))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
    return loading;
  };
}

/** With a `size` of 0, it goes by the response's own length. */
export async function readCounting(response: Response, size: number, onProgress: OnProgress) {
  const total = size || Number(response.headers.get("content-length"));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  const counter = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      chunks.push(chunk);
      received += chunk.length;
      onProgress(Math.min(received / total, 1));
    },
  });
  await response.body?.pipeTo(counter);
  return new Blob(chunks);
}

export async function downloadWhileJobWaits(
  url: URL | string,
  size: number,
  cache: RequestCache,
  onProgress?: OnProgress,
) {
  const controller = new AbortController();
  const { signal } = controller;
  const giveUp = () => controller.abort(new Error(`nothing has arrived for ${longestSilence} s`));
  let timer = setTimeout(giveUp, longestSilence * 1000);
  try {
    const file = await readCounting(await download(url, { signal, cache }), size, (fraction) => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, longestSilence * 1000);
      onProgress?.(fraction);
    });
    return await file.arrayBuffer();
  } catch (error) {
    signal.throwIfAborted();
    // Each browser has words of its own for a failure of the network, and none says much.
    throw error instanceof TypeError ? new Error("there is no connection to the site") : error;
  } finally {
    clearTimeout(timer);
  }
}
