// Answers from one whole version of the site. A newer one is downloaded beside it, and waits.

import { type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** Every file of the site with its hash, filled in by the build. */
declare const SITE_FILES: PrecacheEntry[];
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });

addEventListener("activate", () => clients.claim());
addEventListener("message", ({ data }) => data?.type === "SKIP_WAITING" && skipWaiting());
