import { RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

/** Lights up a span, or without columns the code on a line. */
export interface Mark {
  kind: keyof typeof spanDecorations | keyof typeof lineDecorations;
  line: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

class Sign extends GutterMarker {
  constructor(
    private readonly symbol: string,
    override readonly elementClass: string,
  ) {
    super();
  }

  override toDOM(): Node {
    return document.createTextNode(this.symbol);
  }
}

const spanDecorations = {
  match: Decoration.mark({ class: "mark-match" }),
  mismatch: Decoration.mark({ class: "mark-mismatch" }),
};

const lineDecorations = {
  added: Decoration.line({ class: "mark-added", attributes: { role: "insertion" } }),
  removed: Decoration.line({ class: "mark-removed", attributes: { role: "deletion" } }),
  picked: Decoration.line({ class: "mark-picked" }),
  success: Decoration.line({ class: "mark-success" }),
  failure: Decoration.line({ class: "mark-failure" }),
  legal: Decoration.line({ class: "mark-legal" }),
  illegal: Decoration.line({ class: "mark-illegal" }),
  unknown: Decoration.line({ class: "mark-unknown" }),
};

export const legalitySigns = { legal: "✓", illegal: "✗", unknown: "?" };

/** So that nothing is told by colour alone. */
const signs: Partial<Record<Mark["kind"], Sign>> = {
  added: new Sign("+", "sign-added"),
  removed: new Sign("−", "sign-removed"),
  success: new Sign("✓", "sign-success"),
  failure: new Sign("✗", "sign-failure"),
  legal: new Sign(legalitySigns.legal, "sign-legal"),
  illegal: new Sign(legalitySigns.illegal, "sign-illegal"),
  unknown: new Sign(legalitySigns.unknown, "sign-unknown"),
};

/** The text may have changed since the place was found, so it is kept inside the document. */
export function offsetOf(doc: Text, line: number, column: number): number {
  const { from, length } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return from + Math.min(Math.max(column - 1, 0), length);
}

function decorate(doc: Text, marks: readonly Mark[]) {
  const inside = marks.filter(({ line }) => line >= 1 && line <= doc.lines);
  const decorations = inside.flatMap(({ kind, line, column, endLine, endColumn }) => {
    const whole = doc.line(line);
    if (kind !== "match" && kind !== "mismatch") return lineDecorations[kind].range(whole.from);
    const from = offsetOf(doc, line, column ?? whole.text.search(/\S/) + 1);
    const to = offsetOf(doc, endLine ?? line, endColumn ?? whole.length + 1);
    return from < to ? spanDecorations[kind].range(from, to) : [];
  });
  const signed = inside.flatMap(({ kind, line }) => signs[kind]?.range(doc.line(line).from) ?? []);
  return { decorations: Decoration.set(decorations, true), signs: RangeSet.of(signed, true) };
}

export const setMarks = StateEffect.define<readonly Mark[]>();

export const marksField = StateField.define({
  create: ({ doc }) => decorate(doc, []),
  update({ decorations, signs }, { effects, changes, newDoc }) {
    const effect = effects.findLast((candidate) => candidate.is(setMarks));
    if (effect) return decorate(newDoc, effect.value);
    return { decorations: decorations.map(changes), signs: signs.map(changes) };
  },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

export const signGutter = gutter({
  class: "cm-signs",
  markers: ({ state }) => state.field(marksField).signs,
});
