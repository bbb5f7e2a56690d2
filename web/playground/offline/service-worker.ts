// Answers from one whole version of the site. A newer one is downloaded beside it, and waits.

import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** Every file of the site with its hash, filled in by the build. */
declare const SITE_FILES: PrecacheEntry[];
/** The lessons' pictures and files, which `mlir-lab site` puts in front of this script. */
declare const self: { lessonFiles?: PrecacheEntry[] };
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

precacheAndRoute([...SITE_FILES, ...(self.lessonFiles ?? [])], {
  ignoreURLParametersMatching: [/./],
});

addEventListener("activate", () => clients.claim());
addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && skipWaiting());
