import { type Completion, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import type { ChangeSpec } from "@codemirror/state";

/** An export of a module, or with `isNamespace` all of them. */
export interface Import {
  name: string;
  specifier: string;
  isNamespace?: boolean;
}

/** The editor's own tree ends where the text goes out of view. */
const parser = javascriptLanguage.parser.configure({ dialect: "ts" });

/** Nothing if the script has something of that name already. */
function changeToImport(script: string, { name, specifier, isNamespace }: Import): ChangeSpec {
  const tree = parser.parse(script);
  const textOf = ({ from, to }: { from: number; to: number }) => script.slice(from, to);
  for (const node = tree.cursor(); node.next(); ) {
    if (node.name === "VariableDefinition" && textOf(node) === name) return [];
  }
  const imports = tree.topNode.getChildren("ImportDeclaration");
  for (const declaration of imports) {
    const [group, source] = [declaration.getChild("ImportGroup"), declaration.getChild("String")];
    const isOfModule = source && textOf(source).slice(1, -1) === specifier;
    if (isNamespace || !group || !isOfModule || declaration.getChild("type")) continue;
    const last = group.getChildren("VariableDefinition").at(-1);
    if (last) return { from: last.to, insert: `, ${name}` };
  }
  const line = `import ${isNamespace ? `* as ${name}` : `{ ${name} }`} from "${specifier}";`;
  const end = imports.at(-1)?.to;
  return end ? { from: end, insert: `\n${line}` } : { from: 0, insert: `${line}\n` };
}

/** Makes a completion bring along what it needs. */
export function importing(needed: Import): NonNullable<Completion["apply"]> {
  return (view, completion, from, to) => {
    const typed = insertCompletionText(view.state, completion.label, from, to);
    const script = view.state.update(typed).newDoc.toString();
    view.dispatch(
      { ...typed, annotations: pickedCompletion.of(completion) },
      { changes: changeToImport(script, needed), sequential: true },
    );
  };
}
