import { useMemo, useState } from "preact/hooks";
import { Choice } from "../controls/choice.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { diagnosticsIn } from "../editor/lint.ts";
import type { Cursor } from "../session/live-work.ts";
import {
  type DialectFile,
  fileAtPath,
  firstDialectName,
  freeName,
  languageOf,
  nameForText,
} from "../work/dialect-files.ts";
import { isBlank } from "../work/workspace.ts";
import { type FileActions, FileBar } from "./file-bar.tsx";
import { isError, mostDiagnostics, Pane, type PaneProps } from "./pane.tsx";

const languages = {
  irdl: { title: "IRDL", mode: "mlir", hint: "irdl.dialect @name { … }, or paste a .td file" },
  ods: { title: "ODS", mode: "tablegen", hint: 'include "mlir/IR/OpBase.td"' },
} as const;

interface FileChoice {
  index: number;
  /** The last place that the cursor was sent to, which chooses its file until the user does. */
  followed?: Cursor;
  isByHand: boolean;
}

/** With `managesFiles`, files can be added, named and removed. */
export function DialectPane({
  managesFiles = false,
  ...props
}: PaneProps & { managesFiles?: boolean }) {
  const { session } = props;
  const files = session.work.value.dialects;
  const outcome = session.run.outcome.value;
  const diagnostics = useMemo(() => {
    const all = outcome?.diagnostics ?? [];
    const isIn = (file: DialectFile) => (path: string) => fileAtPath(files, path) === file;
    return files.map((file) => diagnosticsIn(isIn(file), all).slice(0, mostDiagnostics));
  }, [outcome, files.length]);

  // Each file has an editor, whose history outlasts a new name and the removal of another file.
  const [removed, setRemoved] = useState<number[]>([]);
  const keyOf = (index: number) => removed.reduceRight((key, at) => key + Number(key >= at), index);

  const [choice, setChoice] = useState<FileChoice>({ index: 0, isByHand: false });
  const select = (index: number) => setChoice({ ...choice, index, isByHand: true });
  const sent = session.cursor.value;
  if (sent?.source === "dialect" && sent !== choice.followed) {
    setChoice({
      index: files.findIndex(({ name }) => name === sent.file),
      followed: sent,
      isByHand: false,
    });
  }
  const index = Math.max(Math.min(choice.index, files.length - 1), 0);
  const selected = files[index] as DialectFile;
  const others = files.toSpliced(index, 1);

  const change = (file: DialectFile) => session.edit({ dialects: files.with(index, file) });
  const write = (at: number, text: string) => {
    const latest = session.work.peek().dialects;
    const file = { name: latest[at]?.name ?? firstDialectName, text };
    const name = managesFiles ? nameForText(file, latest.toSpliced(at, 1)) : file.name;
    session.edit({ dialects: latest.with(at, { name, text }) });
  };
  const actions: FileActions = {
    add() {
      const name = freeName(firstDialectName, "ods", files);
      session.edit({ dialects: [...files, { name, text: "" }] });
      session.cursor.value = { source: "dialect", file: name, line: 1, column: 1 };
    },
    rename: (name) => change({ ...selected, name }),
    remove() {
      if (!isBlank(selected.text) && !confirm(`Remove ${selected.name} and its text?`)) return;
      setRemoved([...removed, index]);
      select(Math.max(index - 1, 0));
      session.edit({
        dialects: others.length > 0 ? others : [{ name: firstDialectName, text: "" }],
      });
    },
  };

  const body = (cursor: Cursor | undefined) => (
    <>
      {(managesFiles || files.length > 1) && (
        <FileBar
          files={files}
          selected={selected}
          hasError={(file) => diagnostics[files.indexOf(file)]?.some(isError) ?? false}
          isReadOnly={({ name }) => session.canEdit("dialect") && !session.canEdit("dialect", name)}
          onSelect={select}
          actions={managesFiles ? actions : undefined}
        />
      )}
      {files.map((file, at) => (
        <div key={keyOf(at)} class="file" hidden={at !== index}>
          <CodeEditor
            label="Dialect editor"
            language={languages[languageOf(file)].mode}
            value={file.text}
            {...(session.canEdit("dialect", file.name) && { onChange: (text) => write(at, text) })}
            placeholder={languages[languageOf(file)].hint}
            diagnostics={diagnostics[at] ?? []}
            findFix={session.findFix}
            cursor={
              at === index && !choice.isByHand && cursor === choice.followed ? cursor : undefined
            }
            dialects={session.ownDialects}
          />
        </div>
      ))}
    </>
  );
  const detail = files.length > 1 ? `${files.length} files` : languages[languageOf(selected)].title;
  return (
    <Pane {...props} title="Dialect" detail={detail} diagnostics={diagnostics.flat()} body={body}>
      {managesFiles && (
        <Choice
          label="Language of the file"
          choices={{ irdl: languages.irdl.title, ods: languages.ods.title }}
          value={languageOf(selected)}
          onChange={(language) => actions.rename(freeName(selected.name, language, others))}
        />
      )}
      {props.children}
    </Pane>
  );
}
