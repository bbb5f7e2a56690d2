import { useComputed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { Splitter } from "../controls/splitter.tsx";
import { UpdateNotice } from "../offline/update-notice.tsx";
import { DriverSettings } from "../panes/driver-settings.tsx";
import { Results } from "../panes/results.tsx";
import { Sources } from "../panes/sources.tsx";
import type { Session } from "../session/session.ts";
import { StructExplorer } from "../structs/struct-explorer.tsx";
import { Header } from "./header.tsx";

/** Both listen before the editors do, which would insert a dropped file or a new line. */
function usePageEvents(session: Session): void {
  useEffect(() => {
    const controller = new AbortController();
    const options = { capture: true, signal: controller.signal };
    const takeOver = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      takeOver(event);
      if (event.type === "drop") session.openFiles([...event.dataTransfer.files]);
    };
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      takeOver(event);
      session.runNow();
    };
    addEventListener("dragover", onDrag, options);
    addEventListener("drop", onDrag, options);
    addEventListener("keydown", onKeyDown, options);
    return () => controller.abort();
  }, [session]);
}

function Notices({ session }: { session: Session }) {
  const { notice, keeper } = session;
  const offer = notice.value?.offer;
  const dismiss = () => {
    notice.value = undefined;
  };
  return (
    <div role="alert">
      {notice.value && (
        <Notice text={notice.value.text}>
          {offer && (
            <button type="button" onClick={offer.apply}>
              {offer.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </Notice>
      )}
      {keeper.isAtRisk.value && (
        <Notice text="The browser's storage is full or switched off, so your edits are not being saved. Export them, or delete some of your work under Examples." />
      )}
      <UpdateNotice session={session} />
    </div>
  );
}

function Workbench({ session }: { session: Session }) {
  const [split, setSplit] = useState(50);
  return (
    <div class="workbench" style={{ "--split": `${split}%` }}>
      <div class="inputs">
        <Sources key={session.generation.value} session={session} />
        <DriverSettings session={session} />
      </div>
      <Splitter value={split} onChange={setSplit} />
      <Results session={session} />
    </div>
  );
}

function Structs({ session }: { session: Session }) {
  return (
    <StructExplorer
      engine={session.engine}
      work={session.work.value}
      onChange={(change) => session.edit(change)}
    />
  );
}

export function App({ session }: { session: Session }) {
  usePageEvents(session);
  const showsStructs = useComputed(() => session.position.value.view === "structs").value;
  return (
    <>
      <Header session={session} showsStructs={showsStructs} />
      <main>
        <Notices session={session} />
        {showsStructs ? <Structs session={session} /> : <Workbench session={session} />}
      </main>
    </>
  );
}
