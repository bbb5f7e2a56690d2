import { useEffect, useState } from "preact/hooks";
import { Card } from "../controls/card.tsx";
import { IconButton } from "../controls/icon.tsx";
import { examples, workspaceOf } from "../examples/catalog.ts";
import { type Draft, deleteDraft, listDrafts, type Stamp } from "../storage/drafts.ts";
import type { Keeper } from "../storage/keeper.ts";
import { readWorkspace, sourceNames, textOf, type Work } from "../work/workspace.ts";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function linesOf(work: Work): string[] {
  const texts = [...sourceNames.map((source) => textOf(work, source)), work.pipeline];
  return texts
    .flatMap((text) => text.split("\n", 200))
    .map((line) => line.trim().slice(0, 80))
    .filter((line) => /\w/.test(line));
}

const linesOfExamples = new Set(examples.map(workspaceOf).flatMap(linesOf));

/** Many drafts begin as the same example, so the lines that tell them apart are the user's own. */
function previewOf(work: Work): string[] {
  const lines = linesOf(work);
  const own = lines.filter((line) => !linesOfExamples.has(line));
  return (own.length > 0 ? own : lines).slice(0, 3);
}

export function DraftList({ keeper, onOpen }: { keeper: Keeper; onOpen(draft: Draft): void }) {
  const savedDrafts = () => {
    keeper.save();
    return listDrafts();
  };
  const [drafts, setDrafts] = useState(savedDrafts);
  useEffect(() => {
    const followOtherTab = () => setDrafts(listDrafts());
    addEventListener("storage", followOtherTab);
    return () => removeEventListener("storage", followOtherTab);
  }, []);

  const remove = (title: string, stamp: Stamp, button: Element) => {
    if (!confirm(`Delete “${title}”?`)) return;
    const item = button.closest("li");
    (item?.nextElementSibling ?? item?.previousElementSibling)?.querySelector("button")?.focus();
    deleteDraft(stamp);
    if (stamp.id === keeper.stamp?.id) keeper.switchTo({ stamp: undefined });
    setDrafts(savedDrafts());
  };

  return (
    <ul class="cards" aria-label="Your work">
      <li>
        <Card
          title="Start from nothing"
          detail="Whatever you edit is kept here, in this browser."
          onClick={() => onOpen({ workspace: readWorkspace({}), stamp: undefined })}
        />
      </li>
      {drafts.map(({ workspace, stamp }) => {
        const title = workspace.title || "Untitled";
        return (
          <li key={stamp.id}>
            <Card
              title={title}
              detail={`Edited ${dateFormat.format(stamp.savedAt)}`}
              preview={previewOf(workspace)}
              onClick={() => onOpen({ workspace, stamp })}
            />
            <IconButton
              icon="close"
              label={`Delete ${title}`}
              onClick={(button) => remove(title, stamp, button)}
            />
          </li>
        );
      })}
    </ul>
  );
}
