import { useState } from "preact/hooks";
import { Dialog } from "../controls/dialog.tsx";
import { IconButton } from "../controls/icon.tsx";
import { examples, workspaceOf } from "../examples/catalog.ts";
import { type Draft, deleteDraft, listDrafts, type Stamp } from "../work/drafts.ts";
import { readWorkspace } from "../work/workspace.ts";
import type { Session } from "./session.ts";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const topics = [...new Set(examples.map(({ topic }) => topic))];

function Card({ title, detail, onClick }: { title: string; detail: string; onClick(): void }) {
  return (
    <button type="button" class="card" onClick={onClick}>
      <strong>{title}</strong>
      <span>{detail}</span>
    </button>
  );
}

export function ExamplesDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const { keeper } = session;
  const [drafts, setDrafts] = useState(() => {
    keeper.save();
    return listDrafts();
  });
  const open = (draft: Draft) => session.open(draft) && onClose();
  const remove = (title: string, stamp: Stamp) => {
    if (!confirm(`Delete “${title}”?`)) return;
    deleteDraft(stamp);
    if (stamp.id === keeper.stamp?.id) keeper.switchTo(undefined);
    keeper.save();
    setDrafts(listDrafts());
  };

  return (
    <Dialog title="Examples and your work" width="wide" onClose={onClose}>
      <h3>Your work</h3>
      <ul class="cards" aria-label="Your work">
        <li>
          <Card
            title="Start from nothing"
            detail="Whatever you edit is kept here, in this browser."
            onClick={() => open({ workspace: readWorkspace({}), stamp: undefined })}
          />
        </li>
        {drafts.map(({ workspace, stamp }) => (
          <li key={stamp.id}>
            <Card
              title={workspace.title || "Untitled"}
              detail={`Edited ${dateFormat.format(stamp.savedAt)}`}
              onClick={() => open({ workspace, stamp })}
            />
            <IconButton
              icon="close"
              label={`Delete ${workspace.title}`}
              onClick={() => remove(workspace.title, stamp)}
            />
          </li>
        ))}
      </ul>
      {topics.map((topic) => (
        <section key={topic}>
          <h3>{topic}</h3>
          <ul class="cards" aria-label={topic}>
            {examples
              .filter((example) => example.topic === topic)
              .map((example) => (
                <li key={example.id} data-example={example.id}>
                  <Card
                    title={example.title}
                    detail={example.summary}
                    onClick={() => open({ workspace: workspaceOf(example), stamp: undefined })}
                  />
                </li>
              ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
