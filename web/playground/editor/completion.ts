import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import { Prec, type Text } from "@codemirror/state";
import { type EditorView, type KeyBinding, keymap } from "@codemirror/view";

/** The text as it was when the user last asked for the list, or moved in it. */
const textAtChoice = new WeakMap<EditorView, Text>();

function notingChoice({ run, ...binding }: KeyBinding): KeyBinding {
  const runAndNote = (view: EditorView) => {
    const hasRun = run?.(view) ?? false;
    if (hasRun) textAtChoice.set(view, view.state.doc);
    return hasRun;
  };
  return { ...binding, run: runAndNote };
}

/** The list also opens unasked, and then Enter is meant to end the line. */
function acceptChoice(view: EditorView): boolean {
  return textAtChoice.get(view) === view.state.doc && acceptCompletion(view);
}

export const completion = [
  autocompletion({ icons: false, defaultKeymap: false }),
  Prec.highest(
    keymap.of([
      ...completionKeymap.filter(({ key }) => key !== "Enter").map(notingChoice),
      { key: "Enter", run: acceptChoice },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
];
