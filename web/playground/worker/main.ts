import { MLIRError, run } from "mlir-lab";
import { checkSubmission } from "mlir-lab/course";
import { provideAssets } from "mlir-lab/embedding";
import type {
  Delivery,
  FromWorker,
  Kind,
  Reply,
  Requests,
  ToWorker,
  Wish,
} from "../protocol/messages.ts";
import { captureConsole } from "./console.ts";
import { describeConversion } from "./converting.ts";
import { outlineProgram, runProgram } from "./executing.ts";
import { explainOp } from "./explaining.ts";
import { describeGraphs } from "./graphs.ts";
import { describeStep, runTraced } from "./tracing.ts";

/** The page's schemas fill in what is absent, and drop what they do not name. */
type Loose<T> = T extends (infer Element)[]
  ? readonly Loose<Element>[]
  : T extends object
    ? { [Name in keyof T as undefined extends T[Name] ? never : Name]: Loose<T[Name]> }
    : T;

const handlers: { [K in Kind]: (request: Requests[K]) => Promise<Loose<Reply<K>>> } = {
  run: (request) => (request.job.exec ? runProgram(request) : runTraced(request)),
  outline: outlineProgram,
  step: describeStep,
  graph: describeGraphs,
  explain: explainOp,
  conversion: describeConversion,
  emit: ({ job, to }) => run({ ...job, emit: to }),
  struct: async (request) => (await import("./structs.ts")).describeStruct(request),
  // A script could sway its own verdict here, but a browser's verdict is only for its student.
  test: async ({ lesson, files }) =>
    (await checkSubmission(lesson, files, { run, runTrusted: run })).tests,
};

function describeFailure(error: unknown): string {
  if (error instanceof MLIRError) return error.diagnostics[0]?.message ?? error.message;
  return error instanceof Error ? error.message : String(error);
}

/** If the page cannot get it, it ends this worker. */
function askPage<W extends Wish>(send: (message: FromWorker) => void, wish: W) {
  send({ type: "needs", body: wish });
  return new Promise<NonNullable<Delivery[W]>>((resolve) =>
    addEventListener("message", ({ data }) => wish in data && resolve(data[wish])),
  );
}

function serve(wasm: WebAssembly.Module, port: MessagePort): void {
  const send: (message: FromWorker) => void = port.postMessage.bind(port);
  provideAssets({ wasm, fullWasm: () => askPage(send, "fullWasm") });
  laterCode.fetch = () => askPage(send, "laterCode");
  const whileLogging = captureConsole((body) => send({ type: "log", body }));
  port.onmessage = async <K extends Kind>({ data }: MessageEvent<ToWorker<K>>) => {
    try {
      if (data.odsIncludes) provideAssets({ odsIncludes: JSON.parse(data.odsIncludes) });
      send({ type: "reply", body: await whileLogging(() => handlers[data.kind](data.request)) });
    } catch (error) {
      send({ type: "failure", body: describeFailure(error) });
    }
  };
  send({ type: "ready", body: undefined });
}

addEventListener("message", ({ data, ports: [port] }) => serve(data, port as MessagePort), {
  once: true,
});
