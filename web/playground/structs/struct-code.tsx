import type { ComponentChildren } from "preact";
import { CopyButton } from "../controls/copy-button.tsx";
import { CodeEditor, type CodeEditorProps } from "../editor/code-editor.tsx";
import type { Reply } from "../protocol/messages.ts";
import { targets } from "../protocol/targets.ts";
import { buildingScript, partsOf } from "./struct-text.ts";

interface ListingProps {
  title: string;
  code: CodeEditorProps | undefined;
  children: ComponentChildren;
}

function Listing({ title, code, children }: ListingProps) {
  return (
    <section class="struct-code" aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        {code && <CopyButton label="Copy" text={code.value} />}
      </div>
      <p class="note">{children}</p>
      {code && <CodeEditor {...code} />}
    </section>
  );
}

function noteOnC({ c, request }: Reply<"struct">): string {
  if (!targets.has(request.target))
    return "Choose a machine as the target to see this struct in C.";
  if (!c) return "C has no struct of 0 bytes.";
  if (c.missing.length === 0) return "As gcc and clang read it.";
  return `C on this target has no portable equivalent of ${c.missing.join(", ")}, so bytes of the same size and alignment stand in.`;
}

/** The struct in other languages. */
export function StructCode({ struct }: { struct: Reply<"struct"> }) {
  const script = buildingScript(partsOf(struct), struct.request.target);
  return (
    <>
      <Listing
        title="In C"
        code={struct.c && { label: "C declaration", language: "c", value: struct.c.text }}
      >
        {noteOnC(struct)}
      </Listing>
      <Listing
        title="In JavaScript"
        code={{ label: "Building script", language: "script", value: script }}
      >
        A program for Node, not for this page's Script editor. Save it as <code>struct.mjs</code>{" "}
        where <code>mlir-lab</code> is installed, and run <code>node struct.mjs</code>.
      </Listing>
    </>
  );
}
