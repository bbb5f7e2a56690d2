import { useMemo } from "preact/hooks";
import { Choice } from "../controls/choice.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { diagnosticsIn } from "../editor/lint.ts";
import type { Cursor, LiveWork } from "../session/live-work.ts";
import { languageOf } from "../work/dialect-files.ts";
import {
  dialectFilesInUse,
  fileNamesOf,
  isBlank,
  type SingleSource,
  singleSources,
  sourceNames,
  textOf,
} from "../work/workspace.ts";
import { DialectPane } from "./dialect-pane.tsx";
import { mostDiagnostics, Pane, type PaneProps } from "./pane.tsx";

const panes: Record<SingleSource, { title: string; detail: string; hint: string }> = {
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
};

const gutters = ["numbers", "signs"] as const;

const patternModes = { pdll: "pdll", pdl: "mlir", drr: "tablegen" } as const;

function TextPane(props: PaneProps & { source: SingleSource }) {
  const { session, source } = props;
  const work = session.work.value;
  const { title, detail, hint } = panes[source];
  const file = fileNamesOf(work)[source];
  const outcome = session.run.outcome.value;
  const diagnostics = useMemo(
    () =>
      diagnosticsIn((path) => path === file, outcome?.diagnostics ?? []).slice(0, mostDiagnostics),
    [outcome, file],
  );
  const modes = {
    ir: "mlir",
    script: "script",
    patterns: patternModes[work.patternLanguage],
  } as const;
  const body = (cursor: Cursor | undefined) => (
    <CodeEditor
      label={`${title} editor`}
      language={modes[source]}
      value={work[source]}
      {...(session.canEdit(source) && {
        onChange: (value) => session.edit({ [source]: value }),
      })}
      placeholder={hint}
      gutters={gutters}
      diagnostics={diagnostics}
      findFix={session.findFix}
      marks={session.marks.value[source]}
      cursor={cursor}
      dialects={session.ownDialects}
    />
  );
  return <Pane {...props} title={title} detail={detail} diagnostics={diagnostics} body={body} />;
}

export function SourcePane(props: PaneProps) {
  const { source } = props;
  return source === "dialect" ? (
    <DialectPane {...props} />
  ) : (
    <TextPane {...props} source={source} />
  );
}

function LanguageChoice({ session }: { session: LiveWork }) {
  return (
    <Choice
      label="Pattern language"
      choices={{ pdll: "PDLL", pdl: "PDL", drr: "DRR" }}
      value={session.work.value.patternLanguage}
      onChange={(patternLanguage) => session.edit({ patternLanguage })}
    />
  );
}

export function Sources({ session }: { session: LiveWork }) {
  const work = session.work.peek();
  const used = sourceNames.filter((source) => source === "ir" || !isBlank(textOf(work, source)));
  // Four panes would each be too short to read.
  const hasODS = dialectFilesInUse(work).some((file) => languageOf(file) === "ods");
  const three =
    used.length > 3 ? used.filter((it) => it !== (hasODS ? "script" : "dialect")) : used;
  const open = used.length > 1 || !isBlank(work.pipeline) ? three : ["ir", "patterns"];
  return (
    <div class="sources">
      {singleSources.map((source) => (
        <SourcePane
          key={source}
          session={session}
          source={source}
          startsOpen={open.includes(source)}
        >
          {source === "patterns" && <LanguageChoice session={session} />}
        </SourcePane>
      ))}
      <DialectPane
        session={session}
        source="dialect"
        startsOpen={open.includes("dialect")}
        managesFiles
      />
    </div>
  );
}
