// The names by which a script or PDLL reaches the parts of the user's ops, types and attributes.

import type { Completion } from "@codemirror/autocomplete";
import { camelCase } from "../../lib/building/camel-case.ts";
import { type Declaration, namedInIR, type OwnDialect, partsOf } from "../protocol/own-dialects.ts";
import { renderDeclaration } from "./declaration.tsx";

export interface Accessor {
  name: string;
  declaration: Declaration;
}

/**
 * Those of what the script named last come first: hooks and patterns begin with a name. A name
 * that an op has anyway, as `isTaken` tells, gets an underscore.
 */
export function accessorsInScript(
  dialects: readonly OwnDialect[],
  textBefore: string,
  isTaken: (name: string) => boolean,
): Accessor[] {
  const lastMention = ({ name }: Declaration) =>
    Math.max(
      ...['"', "'"].map((it) => textBefore.lastIndexOf(it + name.replace(/^[!#]/, "") + it)),
    );
  return namedInIR(dialects)
    .map((declaration) => ({ declaration, at: lastMention(declaration) }))
    .sort((a, b) => b.at - a.at)
    .flatMap(({ declaration }) =>
      partsOf(declaration)
        .flatMap(({ parts }) => parts.map(({ name }) => camelCase(name)).filter(Boolean))
        .map((name) => ({ name: isTaken(name) ? `${name}_` : name, declaration })),
    );
}

/** PDLL names only results. `textBefore` ends in the dot after an op's variable. */
export function accessorsInPDLL(dialects: readonly OwnDialect[], textBefore: string): Accessor[] {
  const variable = /(?<![<\w])(\w+)\.$/.exec(textBefore.slice(-100))?.[1];
  if (!variable) return [];
  const bindings = new RegExp(`\\b${variable}\\s*(?::\\s*Op|=\\s*op)<([\\w.]+)>`, "g");
  const opName = [...textBefore.matchAll(bindings)].at(-1)?.[1];
  const declaration = namedInIR(dialects).find(({ name }) => name === opName);
  const results = declaration?.results?.filter(({ name }) => name) ?? [];
  return declaration ? results.map(({ name }) => ({ name, declaration })) : [];
}

/** Of several with one name, the first. */
export function completionsOfAccessors(accessors: Accessor[]): Completion[] {
  const nearest = accessors[0]?.declaration;
  const firstByName = new Map(accessors.toReversed().map((one) => [one.name, one.declaration]));
  return Array.from(firstByName, ([label, declaration]) => ({
    label,
    detail: declaration.name,
    boost: declaration === nearest ? 2 : 0,
    info: () => renderDeclaration(declaration),
  }));
}
