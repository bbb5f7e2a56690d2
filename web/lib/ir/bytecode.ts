import { type Diagnostic, errorAt } from "../diagnostics/diagnostic.ts";
import { EngineError, expectType, MLIRError } from "../diagnostics/errors.ts";
import { maxSourceLength } from "../diagnostics/source-text.ts";
import type { Context } from "./context.ts";
import { contextHooks } from "./extensions.ts";
import type { Operation } from "./operation.ts";

const magic = [0x4d, 0x4c, 0xef, 0x52];

/** Whether the bytes start as MLIR bytecode does. */
export function isBytecode(bytes: Uint8Array): boolean {
  return magic.every((byte, index) => bytes[index] === byte);
}

/** Far more than real bytecode needs, and little enough that a damaged count fails quickly. */
function memoryFor(bytecode: Uint8Array): number {
  return Math.min(2 ** 28 + 1000 * bytecode.length, 2 ** 31 - 1);
}

/**
 * @internal Upstream's reader trusts the counts and indices in bytecode, and damage to them can end
 * an instance. So a spare instance reads it first. Returns what that one writes.
 */
export function soundBytecode(
  context: Context,
  bytecode: Uint8Array,
  fileName: string,
  onWarning?: (warning: Diagnostic) => void,
): Uint8Array {
  const start = { file: expectType(fileName, "string", "fileName"), line: 0, column: 0 };
  if (context.engine.failure) throw context.engine.failure;
  if (bytecode.length > maxSourceLength) {
    const message = `this bytecode has ${bytecode.length} bytes, and the limit is ${maxSourceLength}`;
    throw new MLIRError([errorAt("limit-exceeded", start, message)]);
  }

  const spare = context.engine.spawn(onWarning);
  try {
    spare.core.labLimitMemory(memoryFor(bytecode));
    // It knows no IRDL dialect. What is unknown is for the real context to refuse.
    spare.core.labContextCreate(true);
    contextHooks.outlineDialects?.(context, spare.core);
    return spare.core.labBytecodeRewrite(bytecode, fileName);
  } catch (cause) {
    if (!(cause instanceof EngineError)) throw cause;
    const message = "this bytecode is damaged, or too large or too deeply nested to read";
    throw new MLIRError([errorAt("invalid-bytecode", start, message)]);
  } finally {
    spare.dispose();
  }
}

/** @internal */
export function readBytecode(context: Context, bytecode: Uint8Array, fileName: string): Operation {
  return context.core.labModuleReadBytecode(soundBytecode(context, bytecode, fileName), fileName);
}
