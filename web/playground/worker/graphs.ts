import type { FrameNode, TraceReplay } from "mlir-lab";
import type { Reply, Requests } from "../protocol/messages.ts";
import { matchedOps, replayOf, stepBefore } from "./tracing.ts";

type Graph = Reply<"graph">["after"];
type Role = Graph["nodes"][number]["role"];

/** More than this cannot be read on a screen. */
const mostOps = 24;

/** The ops nearest to the seeds along use-def edges, then the others in the order of the text. */
function nearest(seeds: FrameNode[], all: FrameNode[]): Set<FrameNode> {
  const byId = new Map(all.map((op) => [op.id, op]));
  const chosen = new Set(seeds.slice(0, mostOps));
  const add = (ops: FrameNode[]) => {
    for (const op of ops) if (chosen.size < mostOps) chosen.add(op);
  };
  for (const op of chosen) {
    add(op.operands.flatMap((id) => byId.get(id) ?? []));
    add(all.filter(({ operands }) => operands.includes(op.id)));
  }
  if (seeds.length === 0 || all.length <= mostOps) add(all);
  return chosen;
}

const resultsIn = (code: string) => /^\s*(%\S+ = )/.exec(code)?.[1] ?? "";

/** What a constant holds, as its attribute `value` or right behind its name, without the type. */
function constantIn(code: string, name: string): string {
  const behindName = code.slice(code.indexOf(name) + name.length);
  const found =
    /\bvalue = (.+?)(?: : |[,}])/.exec(behindName) ?? /^[ (]([^)].*?)(?: : |\)|$)/.exec(behindName);
  return found?.[1] && !/^[:{]/.test(found[1]) ? found[1] : "";
}

function graphOf(replay: TraceReplay, step: number, roles: Map<number, Role>): Graph {
  const frame = replay.frameAt(step);
  const lines = frame.text.split("\n");
  const codeOf = ({ id, line }: FrameNode) => (frame.lines.has(id) && lines[line - 1]) || "";
  const nodes = replay.nodesAt(step);
  const all = nodes.filter((node) => node.operands.length > 0 || resultsIn(codeOf(node)));
  const seeds = all.filter(({ id }) => roles.has(id));
  const shown = nearest(seeds, all);
  const ops = all.filter((op) => shown.has(op));

  const graph: Graph = { nodes: [], edges: [], omitted: all.length - ops.length };
  const indices = new Map<number, number>();
  const addNode = ({ id, line }: FrameNode, label: string, role: Role) =>
    indices.set(id, graph.nodes.push({ label, line, role }) - 1);
  for (const op of ops) {
    const code = codeOf(op);
    const constant = op.operands.length === 0 ? constantIn(code, op.name) : "";
    addNode(op, `${resultsIn(code)}${op.name} ${constant}`.trim(), roles.get(op.id) ?? "plain");
  }

  const blockArguments = new Map(
    nodes.filter(({ kind }) => kind === "argument").map((node) => [node.id, node]),
  );
  ops.forEach(({ operands }, to) => {
    for (const id of operands.filter((id, index) => index < mostOps || indices.has(id))) {
      const argument = blockArguments.get(id);
      if (argument && !indices.has(id)) addNode(argument, argument.name, "argument");
      const from = indices.get(id);
      const known = graph.edges.find((edge) => edge.from === from && edge.to === to);
      if (known) known.uses++;
      else if (from !== undefined) graph.edges.push({ from, to, uses: 1 });
    }
  });
  return graph;
}

export async function describeGraphs({ job, step }: Requests["graph"]) {
  const replay = await replayOf(job);
  const action = replay.steps[step - 1];
  const as = (role: Role, ops: { id: number }[] = []) =>
    ops.map(({ id }): [number, Role] => [id, role]);
  const matched = matchedOps(action);
  const before = new Map([...as("matched", matched), ...as("root", matched.slice(0, 1))]);
  const shown = replay.steps.slice(stepBefore(replay, step), step);
  const after = new Map([
    ...shown.flatMap(({ modified }) => as("changed", modified)),
    ...shown.flatMap(({ created }) => as("created", created)),
  ]);
  return {
    step,
    before: action && graphOf(replay, stepBefore(replay, step), before),
    after: graphOf(replay, step, after),
  };
}
