import { useEffect, useRef, useState } from "preact/hooks";
import { Workbox } from "workbox-window";
import { Notice } from "../controls/notice.tsx";
import { fullEngineURL } from "../engine/downloads.ts";
import type { LiveWork } from "../session/live-work.ts";
import { keepEngine } from "./kept-engine.ts";

/** Once the new version has taken over, the old one's files are gone, so every tab must follow. */
function reloadOnUpdate(): void {
  let isControlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (isControlled) location.reload();
    isControlled = true;
  });
}

/** Stores the site for use offline, and offers a newer version when that is stored whole. */
export function UpdateNotice({ session }: { session: LiveWork }) {
  const [updater, setUpdater] = useState<Workbox>();
  // Before that, storing the site would compete with the engine's download, or with its first job.
  const hasSettled = useRef(false);
  hasSettled.current ||=
    session.engine.loading.value.state !== "loading" && !session.run.isRunning.value;
  const mayStore = hasSettled.current;
  useEffect(() => {
    if ("serviceWorker" in navigator) reloadOnUpdate();
  }, []);
  useEffect(() => {
    if (!mayStore || !("serviceWorker" in navigator)) return;
    const workbox = new Workbox("service-worker.js");
    workbox.addEventListener("waiting", () => setUpdater(workbox));
    // A browser that stores nothing still has the site online.
    workbox.register().catch(() => {});
  }, [mayStore]);
  const fullWasm = session.engine.fullEngine.wasm.value;
  useEffect(() => {
    if (!fullWasm || !("serviceWorker" in navigator)) return;
    keepEngine(new URL("./", location.href).href, fullEngineURL, fullWasm).catch(() => {});
  }, [fullWasm]);
  if (!updater) return null;
  return (
    <Notice icon="info" text="A new version of this site is ready. Your work stays as it is.">
      <button type="button" onClick={() => updater.messageSkipWaiting()}>
        Update
      </button>
    </Notice>
  );
}
