import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Choice } from "../controls/choice.tsx";
import { Icon } from "../controls/icon.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { LanguageName } from "../editor/languages.ts";
import { diagnosticsIn } from "../editor/lint.ts";
import type { LiveWork } from "../session/live-work.ts";
import { counted } from "../views/wording.ts";
import { fileNamesOf, isBlank, type SourceName, sourceNames } from "../work/workspace.ts";

const panes: Record<SourceName, { title: string; detail: string; hint: string }> = {
  ir: { title: "Input", detail: "MLIR", hint: "The IR to rewrite. Type it, or drop a file here." },
  patterns: {
    title: "Patterns",
    detail: "",
    hint: "What to look for, and what to put in its place.",
  },
  script: {
    title: "Script",
    detail: "JavaScript or TypeScript",
    hint: "export default function ({ ctx, pdl, patterns }) { … }",
  },
  dialect: { title: "Dialect", detail: "IRDL", hint: "irdl.dialect @name { … }" },
};

/** A pane's share of the height. It is fixed when the pane opens, so that typing moves nothing. */
function weightOf(text: string, fewestLines = isBlank(text) ? 8 : 5): number {
  return Math.max(text.split("\n", 24).length, fewestLines) + 2;
}

interface PaneProps {
  session: LiveWork;
  source: SourceName;
  startsOpen: boolean;
  /** For a text that is yet to be written. */
  roomForLines?: number | undefined;
  /** They go into the title bar. */
  children?: ComponentChildren;
}

export function SourcePane({ session, source, startsOpen, roomForLines, children }: PaneProps) {
  const work = session.work.value;
  const text = work[source];
  const { title, detail, hint } = panes[source];
  const file = fileNamesOf(work)[source];
  const outcome = session.run.outcome.value;
  const diagnostics = useMemo(
    () => diagnosticsIn(file, outcome?.diagnostics ?? []).slice(0, 200),
    [outcome, file],
  );
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;

  const cursor = session.cursor.value?.source === source ? session.cursor.value : undefined;
  const [choice, setChoice] = useState({ isOpen: startsOpen || !!cursor, cursor });
  // Sending the cursor into a pane opens it.
  if (cursor && cursor !== choice.cursor) setChoice({ isOpen: true, cursor });
  const { isOpen } = choice;
  const weight = useMemo(() => weightOf(text, roomForLines), [isOpen]);

  const patternLanguage: LanguageName = work.patternLanguage === "pdll" ? "pdll" : "mlir";
  const language = {
    ir: "mlir",
    dialect: "mlir",
    script: "script",
    patterns: patternLanguage,
  } as const;
  return (
    <section class="pane" aria-label={title} style={{ flexGrow: isOpen ? weight : 0 }}>
      <div class="pane-title">
        <h2>
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setChoice({ ...choice, isOpen: !isOpen })}
          >
            <Icon name="chevron" />
            {title}
            <small>{isOpen || !isBlank(text) ? detail : "empty"}</small>
          </button>
        </h2>
        {errors > 0 && <span class="badge bad">{counted(errors, "error")}</span>}
        {children}
      </div>
      <div class="pane-body" hidden={!isOpen}>
        <CodeEditor
          label={`${title} editor`}
          language={language[source]}
          value={text}
          {...(session.canEdit(source) && {
            onChange: (value) => session.edit({ [source]: value }),
          })}
          placeholder={hint}
          diagnostics={diagnostics}
          findFix={session.findFix}
          marks={session.marks.value[source]}
          cursor={isOpen ? choice.cursor : undefined}
          dialect={work.dialect}
        />
      </div>
    </section>
  );
}

function LanguageChoice({ session }: { session: LiveWork }) {
  return (
    <Choice
      label="Pattern language"
      choices={{ pdll: "PDLL", pdl: "PDL" }}
      value={session.work.value.patternLanguage}
      onChange={(patternLanguage) => session.edit({ patternLanguage })}
    />
  );
}

export function Sources({ session }: { session: LiveWork }) {
  const work = session.work.peek();
  const used = sourceNames.filter((source) => source === "ir" || !isBlank(work[source]));
  // Four panes would each be too short to read.
  const open = used.length > 1 || !isBlank(work.pipeline) ? used.slice(0, 3) : ["ir", "patterns"];
  return (
    <div class="sources">
      {sourceNames.map((source) => (
        <SourcePane
          key={source}
          session={session}
          source={source}
          startsOpen={open.includes(source)}
        >
          {source === "patterns" && <LanguageChoice session={session} />}
        </SourcePane>
      ))}
    </div>
  );
}
