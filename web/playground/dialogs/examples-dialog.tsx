import { Card } from "../controls/card.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { examples, workspaceOf } from "../examples/catalog.ts";
import type { Session } from "../session/session.ts";
import type { Draft } from "../storage/drafts.ts";
import { DraftList } from "./draft-list.tsx";

const topics = [...new Set(examples.map(({ topic }) => topic))];

export function ExamplesDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const open = (draft: Draft) => session.open(draft) && onClose();
  return (
    <Dialog title="Examples and your work" width="wide" onClose={onClose}>
      <h3>Your work</h3>
      <DraftList keeper={session.keeper} onOpen={open} />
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
