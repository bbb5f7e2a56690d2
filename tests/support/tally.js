import { expect } from "vitest";

/** Counts how inputs end, so that those which could not be compared are shown. */
export class Tally extends Map {
  count(outcome) {
    this.set(outcome, (this.get(outcome) ?? 0) + 1);
  }

  /** The sum of the outcomes that begin with `start`. */
  total(start) {
    return [...this].reduce((sum, [outcome, n]) => sum + (outcome.startsWith(start) ? n : 0), 0);
  }

  show(title) {
    const rows = [...this].sort().map(([outcome, count]) => `  ${count} ${outcome}`);
    console.log([title, ...rows].join("\n"));
  }

  /** Keeps a test from passing on less than it once compared. `floors` are by `total`. */
  expectAtLeast(floors) {
    const missed = Object.entries(floors)
      .filter(([outcome, floor]) => this.total(outcome) < floor)
      .map(([outcome, floor]) => `${this.total(outcome)} '${outcome}', not ${floor}`);
    expect(missed, "counts below their floors").toEqual([]);
  }
}
