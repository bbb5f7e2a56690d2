import { parentPort, workerData } from "node:worker_threads";
import { run } from "../../lib/index.ts";
import type { Task } from "./run-in-worker.ts";
import { hostFor, logToStandardError } from "./worker-host.ts";

const task: Task = workerData;
logToStandardError();

// A long trace crosses faster as text than as objects.
parentPort?.postMessage(JSON.stringify(await run(task.job, await hostFor(task))));
