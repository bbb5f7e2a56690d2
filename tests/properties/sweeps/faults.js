const sizeOf = ({ input }) => JSON.stringify(input ?? {}).length;

function describe({ message, details, seed, input = {} }, count) {
  const parts = Object.entries(input)
    .filter(([, part]) => part !== undefined && String(part) !== "")
    .map(([name, part]) => `-- ${name}\n${typeof part === "string" ? part : JSON.stringify(part)}`);
  const again = seed === undefined ? "" : `; MLIR_LAB_SEED=${seed} MLIR_LAB_RUNS=1 repeats it`;
  return [`FAULT: ${message}`, `(${count} so far${again})`, details, ...parts]
    .filter(Boolean)
    .join("\n");
}

/** Faults, grouped by their messages less the numbers, each with the smallest input that gave it. */
export class Faults {
  groups = new Map();

  /** `tell` hears of each new kind at once, since a sweep can take an hour. */
  constructor(tell) {
    this.tell = tell;
  }

  add(fault) {
    // The line of an assertion tells it from others of its function.
    const kind = fault.message.replace(/(?<!\w|: )(0x[\da-f]+|\d+)\b/g, "N");
    const { smallest, count = 0 } = this.groups.get(kind) ?? {};
    if (!smallest) this.tell(describe(fault, 1));
    const isSmaller = !smallest || sizeOf(fault) < sizeOf(smallest);
    this.groups.set(kind, { smallest: isSmaller ? fault : smallest, count: count + 1 });
  }

  /** Throws plainly, as an assertion would cut the report short. */
  expectNone() {
    if (this.groups.size > 0) throw new Error(`${this.groups.size} kinds of fault\n\n${this}`);
  }

  toString() {
    const groups = [...this.groups.values()].sort((a, b) => b.count - a.count);
    return groups.map(({ smallest, count }) => describe(smallest, count)).join("\n\n");
  }
}
