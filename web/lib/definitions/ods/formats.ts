// An assembly format as the core runs it. Where spaces go is settled here, by mlir-tblgen's rules.

import type { FormatElement } from "../../tablegen/records.ts";
import { describeDirective, type Owner } from "../hooks/directives.ts";
import type { Description } from "./description.ts";
import type { Subject } from "./subject.ts";

/** In the order of ElementKind in wasm/core/definitions/definitions.h. */
const kinds = (
  "region result successor operand group literal whitespace code attribute attr-dict prop-dict " +
  "type functional-type ref params struct optional oilist custom"
).split(" ");

export function elementsIn(element: FormatElement): FormatElement[] {
  return [element, ...(element.children ?? []).flatMap(elementsIn)];
}

/** Returns the name of a `custom` directive that has no hooks, if there is one. */
export function findLackingDirective(subject: Subject, root: FormatElement): string | undefined {
  const { custom = {} } = subject.dialectHooks;
  const lacking = elementsIn(root).filter(
    ({ kind, text = "" }) => kind === "custom" && !Object.hasOwn(custom, text),
  );
  for (const { text } of lacking) subject.lacks(`custom<${text}>`, `custom.${text}`);
  return lacking[0]?.text;
}

export class FormatDescriber {
  private wantsSpace = true;
  private followsPunctuation = false;

  constructor(
    private readonly subject: Subject,
    private readonly owner: Owner,
  ) {}

  private plain(element: FormatElement, children?: Description[]): Description {
    const { kind, text, flag } = element;
    const isField = kind === "attribute" || kind === "parameter";
    return {
      kind: kinds.indexOf(isField ? "attribute" : kind),
      index: isField ? this.owner.fields.findIndex(({ name }) => name === text) : element.index,
      text: kind === "whitespace" && text === "\\n" ? "\n" : text || undefined,
      flag,
      children: children ?? element.children?.map((child) => this.plain(child)),
    };
  }

  private spaceBeforeLiteral(text: string): boolean {
    const tight = this.followsPunctuation ? ">)}]," : "<>(){}[],";
    const isSpaced = this.wantsSpace && (text.length > 1 || !tight.includes(text));
    this.wantsSpace = text.length > 1 || !"<({[".includes(text);
    this.followsPunctuation = !/^[_a-z]/i.test(text);
    return isSpaced;
  }

  private passWhitespace(text: string | undefined): void {
    if (this.owner.op && text === "\\n") return;
    if (this.owner.op || !text) this.followsPunctuation = !text;
    this.wantsSpace = false;
  }

  /** `unprinted` is a unit attribute that the group around it stands for. */
  private group(element: FormatElement, unprinted?: FormatElement): Description {
    const describe = (one: FormatElement) =>
      one === unprinted ? this.plain(one) : this.describe(one);
    return this.plain(element, element.children?.map(describe));
  }

  private ifUnit(element: FormatElement | undefined): FormatElement | undefined {
    const attribute = this.owner.op?.attributes.find(({ name }) => name === element?.text);
    return element?.kind === "attribute" && attribute?.base === "UnitAttr" ? element : undefined;
  }

  private optional(element: FormatElement): Description {
    const [then, otherwise] = element.children as [FormatElement, FormatElement];
    const anchor = [then, otherwise].flatMap(({ children = [] }) => children)[element.index ?? 0];
    const leads = [then, otherwise].some(({ children }) => children?.[0] === anchor);
    const unprinted = leads ? undefined : this.ifUnit(anchor);
    const { wantsSpace, followsPunctuation } = this;
    const first = this.group(then, unprinted);
    if (!this.owner.op) Object.assign(this, { wantsSpace, followsPunctuation });
    return this.plain(element, [first, this.group(otherwise, unprinted)]);
  }

  describe(element: FormatElement): Description {
    const { kind, text = "", children = [] } = element;
    switch (kind) {
      case "group":
        return this.group(element);
      case "optional":
        return this.optional(element);
      case "oilist": {
        const clause = (one: FormatElement) =>
          this.group(one, one.children?.length === 2 ? this.ifUnit(one.children[1]) : undefined);
        return this.plain(element, children.map(clause));
      }
      case "literal":
        return { ...this.plain(element), followsSpace: this.spaceBeforeLiteral(text) };
      case "whitespace":
        this.passWhitespace(text);
        return this.plain(element);
      case "attr-dict":
      case "prop-dict":
        this.followsPunctuation = false;
        return this.plain(element);
    }
    const followsSpace = this.wantsSpace || !this.followsPunctuation;
    Object.assign(this, { wantsSpace: true, followsPunctuation: false });
    const hooks = kind === "custom" ? this.subject.dialectHooks.custom?.[text] : undefined;
    const directive = hooks && describeDirective(this.owner, element, hooks);
    return { ...this.plain(element), followsSpace, ...directive };
  }

  /** The format of something whose `parse` and `print` hooks do it all. */
  whole(args: FormatElement[], hooks: Description): Description {
    const directive = { ...this.plain({ kind: "custom", children: args }), ...hooks };
    return this.plain({ kind: "group" }, [directive]);
  }
}
