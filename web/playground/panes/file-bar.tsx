import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "../controls/icon.tsx";
import { type DialectFile, mostDialectFiles, objectionToName } from "../work/dialect-files.ts";

export interface FileActions {
  add(): void;
  rename(name: string): void;
  remove(): void;
}

interface FileBarProps {
  files: readonly DialectFile[];
  selected: DialectFile;
  hasError(file: DialectFile): boolean;
  /** Unlike others of the files. */
  isReadOnly(file: DialectFile): boolean;
  onSelect(index: number): void;
  /** On the selected file. Without them, files can only be chosen. */
  actions: FileActions | undefined;
}

interface NameFormProps {
  name: string;
  others: readonly DialectFile[];
  onDone(name: string): void;
}

function NameForm({ name, others, onDone }: NameFormProps) {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(name);
  const objection = objectionToName(typed.trim(), others);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, name.lastIndexOf("."));
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    if (!objection) onDone(typed.trim());
  };
  return (
    <form class="file-bar name-form" onSubmit={submit}>
      <input
        ref={input}
        class="code"
        aria-label="File name"
        aria-invalid={!!objection}
        autocapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && onDone(name)}
      />
      <button type="submit" aria-disabled={!!objection}>
        Rename
      </button>
      <IconButton icon="close" label="Keep the name" onClick={() => onDone(name)} />
      <span role="alert">{objection}</span>
    </form>
  );
}

export function FileBar(props: FileBarProps) {
  const { files, selected, hasError, isReadOnly, onSelect, actions } = props;
  const [isRenaming, setIsRenaming] = useState(false);
  const current = useRef<HTMLButtonElement>(null);
  const wasRenaming = useRef(false);
  useLayoutEffect(() => {
    const button = current.current;
    // `scrollIntoView` would move the page too.
    button?.parentElement?.scrollTo({ left: button.offsetLeft - 40 });
    if (wasRenaming.current) button?.focus();
    wasRenaming.current = isRenaming;
  }, [isRenaming, selected.name]);

  if (isRenaming && actions) {
    const finish = (name: string) => {
      if (name !== selected.name) actions.rename(name);
      setIsRenaming(false);
    };
    const others = files.filter((file) => file !== selected);
    return <NameForm key={selected.name} name={selected.name} others={others} onDone={finish} />;
  }
  return (
    <div class="file-bar">
      <div class="file-tabs">
        {files.map((file, index) => (
          <button
            key={file.name}
            ref={file === selected ? current : null}
            type="button"
            aria-current={file === selected}
            aria-label={hasError(file) ? `${file.name}, has an error` : file.name}
            onClick={() => onSelect(index)}
          >
            {hasError(file) && <Icon name="error" />}
            {file.name}
            {isReadOnly(file) && <span class="badge">Read-only</span>}
          </button>
        ))}
      </div>
      {actions && (
        <>
          <IconButton
            icon="add"
            label="Add a file"
            isUnavailable={files.length >= mostDialectFiles}
            onClick={actions.add}
          />
          <IconButton
            icon="edit"
            label={`Rename ${selected.name}`}
            onClick={() => setIsRenaming(true)}
          />
          <IconButton icon="remove" label={`Remove ${selected.name}`} onClick={actions.remove} />
        </>
      )}
    </div>
  );
}
