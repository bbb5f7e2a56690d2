// Answers from one whole version of the site. A newer one is downloaded beside it, and waits.

import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";
import { dropOtherEngines, keptEngine, renewEngine } from "./kept-engine.ts";

/** Every file of the site but the full engine and the course, with its hash, filled in by the build. */
declare const SITE_FILES: PrecacheEntry[];
declare const FULL_ENGINE_PATH: string;
/** The lessons with their pictures and files, which whoever writes them puts in front of this script. */
declare const self: { lessonFiles: PrecacheEntry[] };
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

interface WorkerEvent {
  data?: { type?: string };
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<unknown>): void;
}
declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;

const site = new URL("./", location.href).href;
const fullEngine = new URL(FULL_ENGINE_PATH, site);

precacheAndRoute([...SITE_FILES, ...self.lessonFiles], {
  ignoreURLParametersMatching: [/./],
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url !== fullEngine.href) return;
  event.respondWith(keptEngine(site, fullEngine).then((kept) => kept ?? fetch(request)));
});

// If that fails, the next job that needs the engine downloads it.
addEventListener("install", (event) =>
  event.waitUntil(renewEngine(site, fullEngine).catch(() => {})),
);
addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([clients.claim(), dropOtherEngines(site, fullEngine)])),
);
addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && skipWaiting());
