// What the user's dialect says of one op, type, attribute or enum: on hover, and in the reference.

import { render } from "preact";
import { useMemo } from "preact/hooks";
import { type Declaration, type DeclaredPart, partsOf } from "../protocol/own-dialects.ts";
import { dedent } from "../work/dedent.ts";
import { documentationElement, inertHTMLOf } from "./documentation.ts";

const longestDescription = 20_000;
const counts = { one: "", optional: "optional", many: "any number" };

export function Description({ text }: { text: string }) {
  const html = useMemo(() => {
    const shown = text.length > longestDescription ? `${text.slice(0, longestDescription)}…` : text;
    return inertHTMLOf(dedent(shown));
  }, [text]);
  return html ? <div class="description" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}

function Part({ name, count, constraint }: DeclaredPart) {
  return (
    <dd>
      {name && <code>{name}</code>}{" "}
      <span class="note">{[constraint, counts[count]].filter(Boolean).join(", ")}</span>
    </dd>
  );
}

export function DeclarationDetails({ declaration }: { declaration: Declaration }) {
  const { assemblyFormat, traits = [], cases = [], description } = declaration;
  const facts = Object.entries({
    Syntax: assemblyFormat?.trim().replace(/\s+/g, " "),
    Traits: [...new Set(traits)].join(", "),
    Cases: cases.join(", "),
  }).filter(([, text]) => text);
  return (
    <>
      <Description text={description} />
      <dl class="declared">
        {partsOf(declaration).map(({ title, parts }) => (
          <div key={title}>
            <dt>{title}</dt>
            {parts.map((part, index) => (
              <Part key={index} {...part} />
            ))}
          </div>
        ))}
        {facts.map(([title, text]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>
              <code>{text}</code>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function renderDeclaration(declaration: Declaration): HTMLElement {
  const element = documentationElement();
  render(
    <>
      <p>
        <strong>
          <code>{declaration.name}</code>
        </strong>{" "}
        {declaration.summary}
      </p>
      <DeclarationDetails declaration={declaration} />
    </>,
    element,
  );
  return element;
}
