// What upstream's passes print, such as `print-op-stats` and `transform.print`.

import { errorAt, nowhere } from "../diagnostics/diagnostic.ts";
import type { Engine } from "../engine/engine.ts";

const mostCharacters = 4_000_000;

/** Makes a remark of all that the engine writes during `work`, unless someone listens already. */
export function remarkingOnOutput<T>(engine: Engine, work: () => T): T {
  if (engine.system.listener) return work();
  const decoder = new TextDecoder();
  let text = "";
  try {
    return engine.system.withListener((_stream, bytes) => {
      if (text.length <= mostCharacters) text += decoder.decode(bytes, { stream: true });
    }, work);
  } finally {
    const cut = text.length > mostCharacters ? "\n... and more; 'mlir-lab opt' prints all" : "";
    const message = `the passes print:\n${text.slice(0, mostCharacters).trimEnd()}${cut}`;
    if (text !== "") {
      engine.client.onDiagnostic({
        ...errorAt("pass-output", nowhere, message),
        severity: "remark",
      });
    }
  }
}
