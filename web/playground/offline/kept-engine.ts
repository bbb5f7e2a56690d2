// The full engine is stored apart from the site's other files, and only once a job has needed it.

/** `site` is the address of the site's folder: several sites may share an origin. */
const openStore = (site: string) => caches.open(`mlir-lab-full-engine ${site}`);

/** For the page: on a first visit the download is over before a service worker could see it. */
export async function keepEngine(site: string, url: URL, wasm: ArrayBuffer): Promise<void> {
  const store = await openStore(site);
  if (await store.match(url)) return;
  await store.put(url, new Response(wasm, { headers: { "content-type": "application/wasm" } }));
}

export async function keptEngine(site: string, url: URL): Promise<Response | undefined> {
  return (await openStore(site)).match(url);
}

/** Whoever has an earlier version offline gets that at `url` too. */
export async function renewEngine(site: string, url: URL): Promise<void> {
  const store = await openStore(site);
  if ((await store.keys()).length === 0 || (await store.match(url))) return;
  const wasm = await (await fetch(url)).arrayBuffer();
  if (WebAssembly.validate(wasm)) await keepEngine(site, url, wasm);
}

export async function dropOtherEngines(site: string, url: URL): Promise<void> {
  const store = await openStore(site);
  for (const request of await store.keys()) {
    if (request.url !== url.href) await store.delete(request);
  }
}
