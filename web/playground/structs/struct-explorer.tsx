import { useRef, useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import type { EngineClient } from "../engine/engine-client.ts";
import { useReply } from "../engine/use-reply.ts";
import { mlirDefaults, targets } from "../protocol/targets.ts";
import { EngineLoading } from "../views/engine-loading.tsx";
import { Message } from "../views/message.tsx";
import type { Work } from "../work/workspace.ts";
import { ByteMap } from "./byte-map.tsx";
import { FieldTable } from "./field-table.tsx";
import { StructCode } from "./struct-code.tsx";
import { partsOf, type StructParts, typeText } from "./struct-text.ts";

type StructWork = Pick<Work, "struct" | "target">;

interface StructExplorerProps {
  engine: EngineClient;
  work: StructWork;
  onChange(change: Partial<StructWork>): void;
}

function TargetMenu({ target, onChange }: { target: string; onChange(target: string): void }) {
  return (
    <label class="setting">
      Target
      <select
        aria-label="Target"
        value={target}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {Array.from(targets, ([triple, { label }]) => (
          <option key={triple} value={triple}>
            {label}
          </option>
        ))}
        <option value={mlirDefaults}>MLIR's defaults</option>
        {target !== mlirDefaults && !targets.has(target) && <option>{target}</option>}
      </select>
    </label>
  );
}

function Explorer({ engine, work, onChange, onRetry }: StructExplorerProps & { onRetry(): void }) {
  const { struct: type, target } = work;
  const answer = useReply(engine, "struct", { type, target });
  const { failure } = answer;
  const reply = failure === undefined ? answer.reply : undefined;
  const isLoaded = engine.loading.value.state === "ready";
  const isBehind =
    reply !== undefined && (reply.request.type !== type || reply.request.target !== target);

  // Until a reply comes, the controls go on from their own last change, and leave typed text alone.
  const built = useRef<StructParts>(null);
  const change = (edit: (parts: StructParts) => Partial<StructParts>) => {
    const own = built.current && typeText(built.current) === type ? built.current : undefined;
    const parts = reply?.request.type === type ? partsOf(reply) : own;
    if (!parts) return;
    built.current = { ...parts, ...edit(parts) };
    onChange({ struct: typeText(built.current) });
  };

  return (
    <div class="struct-explorer" aria-busy={isBehind}>
      <section class="struct-editor" aria-label="Struct">
        <h2>Type a struct, or build one</h2>
        <input
          class="code"
          aria-label="Struct type"
          aria-invalid={failure !== undefined}
          spellcheck={false}
          autocapitalize="off"
          value={type}
          onInput={(event) => onChange({ struct: event.currentTarget.value })}
        />
        <div role="alert">
          {failure && isLoaded && (
            <p class="banner verdict-differs">
              <Icon name="error" />
              {failure}
            </p>
          )}
        </div>
        <div class="row">
          <TargetMenu target={target} onChange={(target) => onChange({ target })} />
          {reply && (
            <label class="setting">
              <input
                type="checkbox"
                checked={reply.packed}
                onChange={() => change(({ packed }) => ({ packed: !packed }))}
              />
              Packed
            </label>
          )}
        </div>
        {reply && (
          <FieldTable
            struct={reply}
            onChange={(edit) => change(({ fields }) => ({ fields: edit(fields) }))}
          />
        )}
        {target === mlirDefaults ? (
          <p class="note">
            MLIR uses these sizes where a module names no data layout. They match no real machine:
            an <code>i64</code> is aligned to 4 bytes, and an <code>f80</code> takes 10.
          </p>
        ) : (
          <p class="note">
            In bytes, by LLVM 19 for <code>{target}</code>.
          </p>
        )}
      </section>
      {reply ? (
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
          <StructCode struct={reply} />
        </div>
      ) : failure && isLoaded ? (
        <Message>There is no layout to show.</Message>
      ) : (
        <EngineLoading loading={engine.loading.value} onRetry={onRetry} />
      )}
    </div>
  );
}

export function StructExplorer(props: StructExplorerProps) {
  const [attempt, setAttempt] = useState(0);
  return <Explorer key={attempt} {...props} onRetry={() => setAttempt(attempt + 1)} />;
}
