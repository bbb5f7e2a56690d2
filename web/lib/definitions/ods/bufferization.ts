// Describes an op's hooks for one-shot bufferization.

import { MLIRError, refusal } from "../../diagnostics/errors.ts";
import { wrongResult } from "../../engine/trampoline.ts";
import type { IntegerAttr } from "../../ir/builtin-attributes.ts";
import type { Operation } from "../../ir/operation.ts";
import { asValue, isOperation, type Value } from "../../ir/value.ts";
import { type Adapter, type AnyHook, answerOf, builderIn, isValueLike } from "../hooks/adapters.ts";
import type { Description } from "./description.ts";
import type { Subject } from "./subject.ts";

/** The hook builds in a module of its own, which its author need not know. */
function withAdvice(build: () => unknown): unknown {
  try {
    return build();
  } catch (error) {
    if (!(error instanceof MLIRError && error.diagnostics[0]?.code === "other-module")) throw error;
    throw refusal("out-of-scope", "it may use only its buffers and the values that it makes");
  }
}

function bufferizerOf(bufferize: AnyHook): Adapter<[Operation, Operation, ...Value[]]> {
  return ([workbench, op, ...buffers], { core }) => {
    const built = withAdvice(() => bufferize(op, buffers, builderIn(workbench))) ?? [];
    const values: unknown[] = isOperation(built) ? [...built.results] : [built].flat();
    for (const value of values) {
      if (!isValueLike(value)) throw wrongResult(built, "a Value for each of the op's results");
      core.labHookReturnValue(asValue(value));
    }
    return true;
  };
}

const ofOperand = (hook: AnyHook) => (op: Operation, operand: IntegerAttr) =>
  hook(op, Number(operand.value));

function aliasesOf(hook: AnyHook): Adapter<[Operation, IntegerAttr]> {
  return ([op, operand], { core }) => {
    const aliases = ofOperand(hook)(op, operand);
    const isTensor = ({ type }: Value) => String(type).startsWith("tensor<");
    if (
      !Array.isArray(aliases) ||
      !aliases.every((one) => op.results.includes(one) && isTensor(one))
    ) {
      throw wrongResult(
        aliases,
        "an array of those of the op's tensor results that share the buffer",
      );
    }
    for (const alias of aliases) core.labHookReturnNumber(op.results.indexOf(alias));
    return true;
  };
}

export function describeBufferization(subject: Subject): Description {
  const asking = (name: string) => subject.hook(name, (hook) => answerOf(ofOperand(hook)));
  const analysis = {
    bufferizesToMemoryRead: asking("bufferizesToMemoryRead"),
    bufferizesToMemoryWrite: asking("bufferizesToMemoryWrite"),
    getAliasingValues: subject.hook("getAliasingValues", aliasesOf),
  };
  const given = Object.keys(analysis).find((name) => subject.hooks[name]);
  if (given && !subject.hooks.bufferize) {
    throw refusal("invalid-hook", `'${subject.name}' has the hook ${given}, but not bufferize`);
  }
  return { ...analysis, bufferize: subject.hook("bufferize", bufferizerOf) };
}
