import { parentPort, workerData } from "node:worker_threads";
import {
  hasEngineReports,
  overhearEngines,
  takeEngineReports,
} from "../../support/engine-reports/overhearing.js";

/** What a trial tells of its work. Of the faults on one input, the first is the cause of the rest. */
class Witness {
  /** All that happens from now on is due to `input`, an object that may be filled in later. */
  begin(input, seed = this.seed) {
    const [fault = this.firstFault] = takeEngineReports();
    if (fault?.isHarmless) this.count("ended by an assertion that does no harm");
    else if (fault)
      parentPort.postMessage({ fault: { ...fault, seed: this.seed, input: this.input } });
    Object.assign(this, { input, seed, firstFault: undefined });
    parentPort.postMessage({ begun: { seed, input } });
  }

  count(outcome) {
    parentPort.postMessage({ outcome });
  }

  /** Notes a thing that the inputs have covered. */
  see(seen) {
    parentPort.postMessage({ seen });
  }

  fault(message, details) {
    this.firstFault ??= { message, details };
  }

  get hasFault() {
    return this.firstFault !== undefined || hasEngineReports();
  }
}

overhearEngines();
const { trial, data, first, end } = workerData;
const witness = new Witness();
const attempt = await (await import(trial)).prepare(witness, data);
for (let seed = first; seed < end; seed++) {
  witness.begin({}, seed);
  try {
    await attempt(seed);
  } catch (error) {
    witness.fault(String(error), error.stack);
  }
}
witness.begin({});
