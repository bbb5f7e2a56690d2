// Describes a dialect's own hooks to the core.

import type { StringAttr } from "../../ir/builtin-attributes.ts";
import type { Operation } from "../../ir/operation.ts";
import type { DialectRecord } from "../../tablegen/records.ts";
import { type AnyHook, answerOf, builderOf, describeHook, verdictOf } from "../hooks/adapters.ts";
import type { Description } from "./description.ts";
import type { Hooks, Subject } from "./subject.ts";

export interface DialectSetting {
  /** Undefined for one from IRDL. */
  record: DialectRecord | undefined;
  /** The names of the records of the types that only C++ defines, and no hook. */
  opaqueTypes: string[];
  /** Gives the address of its frozen canonicalization patterns, or 0. */
  canonicalizations(): number;
}

function noteMissing(subject: Subject, { record, opaqueTypes }: DialectSetting): void {
  if (record?.hasConstantMaterializer) subject.needs("materializeConstant", "making constants");
  if (record?.hasCanonicalizer) subject.needs("canonicalize", "the canonicalization patterns");
  if (record?.hasOperationAttrVerify) {
    subject.needs("verifyOperationAttribute", "the verifier of its attributes");
  }
  if (record?.hasRegionArgAttrVerify || record?.hasRegionResultAttrVerify) {
    subject.lacks("the verifier of its attributes on arguments and results");
  }
  for (const record of opaqueTypes) {
    // Only C++ knows its mnemonic, which most often is its name.
    const name = `${subject.name}.${record.replace(/^.*_|Type$/g, "").toLowerCase()}`;
    const what = "the type itself, so its text is kept as it is written";
    subject.missing.push({ owner: "type", name, hook: "parse", what, declaredBy: record });
  }
}

export function describeDialect(subject: Subject, setting: DialectSetting): Description {
  noteMissing(subject, setting);
  const { inliner } = subject.dialectHooks;
  const ofInliner = (typeof inliner === "object" ? inliner : {}) as Hooks;
  const byName = (hook: AnyHook) => (op: Operation, name: StringAttr) => hook(op, name.value);
  return {
    isFromODS: setting.record !== undefined,
    keepsUnknownTypes: setting.opaqueTypes.length > 0,
    isInlinable: Boolean(inliner),
    materializeConstant: subject.hook("materializeConstant", builderOf),
    materializeCallConversion: subject.hook("materializeCallConversion", builderOf, ofInliner),
    isLegalToInline: subject.hook("isLegalToInline", answerOf, ofInliner),
    isLegalToInlineCall: subject.hook("isLegalToInlineCall", answerOf, ofInliner),
    isLegalToInlineInto: subject.hook("isLegalToInlineInto", answerOf, ofInliner),
    verifyOperationAttribute: subject.hook("verifyOperationAttribute", (hook) =>
      verdictOf(byName(hook), `has an attribute that dialect '${subject.name}' refuses`),
    ),
    canonicalize: describeHook(
      subject.context,
      `the canonicalize hook of '${subject.name}'`,
      (_, lease) => {
        lease.core.labHookReturnNumber(setting.canonicalizations());
        return true;
      },
    ),
  };
}
