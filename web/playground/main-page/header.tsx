import { useRef, useState } from "preact/hooks";
import { Brand } from "../controls/brand.tsx";
import { Icon, type IconName } from "../controls/icon.tsx";
import { ReferenceLink } from "../controls/reference-link.tsx";
import { DisplayDialog } from "../dialogs/display-dialog.tsx";
import { ExamplesDialog } from "../dialogs/examples-dialog.tsx";
import { ExportDialog } from "../dialogs/export-dialog.tsx";
import { ShareDialog } from "../dialogs/share-dialog.tsx";
import type { Session } from "../session/session.ts";
import { fileExtensions } from "../work/files.ts";

const dialogs = {
  Examples: ExamplesDialog,
  Export: ExportDialog,
  Display: DisplayDialog,
  Share: ShareDialog,
};

function Title({ session }: { session: Session }) {
  return (
    <input
      class="work-title"
      aria-label="Title"
      maxLength={100}
      value={session.work.value.title}
      onInput={(event) => session.edit({ title: event.currentTarget.value })}
    />
  );
}

function OpenButton({ session }: { session: Session }) {
  const picker = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) session.openFiles(files);
  };
  return (
    <>
      <button type="button" class="quiet" onClick={() => picker.current?.click()}>
        <Icon name="open" />
        <span>Open</span>
      </button>
      <input type="file" hidden multiple accept={fileExtensions} ref={picker} onChange={open} />
    </>
  );
}

export function Header({ session, showsStructs }: { session: Session; showsStructs: boolean }) {
  const [shown, setShown] = useState<keyof typeof dialogs>();
  const ShownDialog = shown && dialogs[shown];
  const opener = (name: keyof typeof dialogs, icon: IconName, className: string) => (
    <button type="button" class={className} aria-haspopup="dialog" onClick={() => setShown(name)}>
      <Icon name={icon} />
      <span>{name}</span>
    </button>
  );
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label="Tools">
        <button
          type="button"
          aria-current={!showsStructs}
          onClick={() => showsStructs && session.move({ view: "result" })}
        >
          Rewrite
        </button>
        <button
          type="button"
          aria-current={showsStructs}
          onClick={() => session.move({ view: "structs" })}
        >
          Structs
        </button>
        <a href="course.html">Course</a>
        <ReferenceLink />
      </nav>
      <div class="current-work">
        {opener("Examples", "library", "")}
        <Title session={session} />
      </div>
      <div class="actions">
        <OpenButton session={session} />
        {opener("Export", "download", "quiet")}
        {opener("Display", "display", "quiet")}
        {opener("Share", "link", "primary")}
      </div>
      {ShownDialog && <ShownDialog session={session} onClose={() => setShown(undefined)} />}
    </header>
  );
}
