import { useState } from "preact/hooks";
import { CopyButton } from "../controls/copy-button.tsx";
import { Icon } from "../controls/icon.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { EngineClient } from "../engine/engine-client.ts";
import { useReply } from "../engine/use-reply.ts";
import { EngineLoading } from "../views/engine-loading.tsx";
import { ByteMap } from "./byte-map.tsx";
import { FieldTable } from "./field-table.tsx";
import { buildingScript, type StructParts, typeText } from "./struct-text.ts";

interface StructExplorerProps {
  engine: EngineClient;
  type: string;
  onChange(type: string): void;
}

function Explorer({ engine, type, onChange, onRetry }: StructExplorerProps & { onRetry(): void }) {
  const { reply, failure } = useReply(engine, "struct", { type });
  const isLoaded = engine.loading.value.state === "ready";
  const parts: StructParts | undefined = reply && {
    ...reply,
    fields: reply.fields.map(({ type }) => type),
  };
  const change = (changed: Partial<StructParts>) =>
    parts && onChange(typeText({ ...parts, ...changed }));

  return (
    <div class="struct-explorer">
      <section class="struct-editor" aria-label="Struct">
        <h2>Type a struct, or build one</h2>
        <input
          class="code"
          aria-label="Struct type"
          aria-invalid={failure !== undefined}
          spellcheck={false}
          autocapitalize="off"
          value={type}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
        <div role="alert">
          {failure && isLoaded && (
            <p class="banner verdict-differs">
              <Icon name="error" />
              {failure}
            </p>
          )}
        </div>
        {reply && (
          <>
            <label class="setting">
              <input
                type="checkbox"
                checked={reply.packed}
                onChange={(event) => change({ packed: event.currentTarget.checked })}
              />
              Packed
            </label>
            <FieldTable struct={reply} onChange={(fields) => change({ fields })} />
          </>
        )}
        <p class="note">
          Sizes follow MLIR's default data layout. In it <code>i64</code> is aligned to 4 bytes,
          where most 64-bit targets say 8.
        </p>
      </section>
      {reply && parts ? (
        <div class="struct-results">
          <div class="byte-maps">
            <ByteMap
              title="Unpacked"
              isChosen={!reply.packed}
              layout={reply.unpackedLayout}
              fields={reply.fields}
            />
            <ByteMap
              title="Packed"
              isChosen={reply.packed}
              layout={reply.packedLayout}
              fields={reply.fields}
            />
          </div>
          <section class="struct-script" aria-label="In JavaScript">
            <div class="row">
              <h2 class="grow">In JavaScript</h2>
              <CopyButton label="Copy" text={buildingScript(parts)} />
            </div>
            <CodeEditor label="Building script" language="script" value={buildingScript(parts)} />
          </section>
        </div>
      ) : (
        <EngineLoading engine={engine} onRetry={onRetry} />
      )}
    </div>
  );
}

export function StructExplorer(props: StructExplorerProps) {
  const [attempt, setAttempt] = useState(0);
  return <Explorer key={attempt} {...props} onRetry={() => setAttempt(attempt + 1)} />;
}
