import type { Step } from "mlir-lab";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, longest = 200): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

export const stepKinds: Record<Step["kind"], { label: string; explanation: string }> = {
  pattern: { label: "Pattern", explanation: "" },
  fold: {
    label: "Fold",
    explanation: "MLIR's built-in folder acted, before any pattern was tried.",
  },
  dce: {
    label: "Dead op",
    explanation: "It has no uses and no effects, so the driver removed it.",
  },
  constant: {
    label: "Constant",
    explanation: "The driver merges equal constants, and moves constants to the start.",
  },
  rollback: {
    label: "Rollback",
    explanation:
      "Something could not be made legal, so the conversion undid the steps that led to it.",
  },
  commit: {
    label: "Commit",
    explanation: "The conversion has succeeded, and now erases the ops that it replaced.",
  },
  region: {
    label: "Region",
    explanation: "The driver removed unreachable or dead code, or merged equal blocks.",
  },
  direct: { label: "Direct", explanation: "The pass made these changes itself, with no pattern." },
  pass: { label: "Pass", explanation: "All that this pass changed." },
};
