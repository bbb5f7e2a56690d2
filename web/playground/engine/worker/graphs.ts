import { Context, type Job, Module, type Operation, type TraceFrame, type Value } from "mlir-lab";
import type { Reply, Requests } from "../protocol.ts";
import { matchedOps, replayOf } from "./tracing.ts";

type Graph = Reply<"graph">["after"];
type Role = Graph["nodes"][number]["role"];

/** More than this cannot be read on a screen. */
const mostOps = 24;

const placeOf = ({ location }: Operation | Value) => location.place ?? { line: 0, column: 0 };
const producers = (op: Operation) => op.operands.flatMap((value) => value.definingOp ?? []);
const consumers = (op: Operation) => op.results.flatMap((value) => value.users);

/** The ops nearest to the seeds along use-def edges, then the others in the order of the text. */
function nearest(seeds: Operation[], all: Operation[]): Set<Operation> {
  const chosen = new Set(seeds.slice(0, mostOps));
  const add = (ops: Operation[]) => {
    for (const op of ops) if (chosen.size < mostOps) chosen.add(op);
  };
  for (const op of chosen) add([...producers(op), ...consumers(op)]);
  if (seeds.length === 0 || all.length <= mostOps) add(all);
  return chosen;
}

function graphOf(ctx: Context, frame: TraceFrame, rolesById: [number, Role][]): Graph {
  const lines = frame.text.split("\n");
  const roles = new Map(rolesById.map(([id, role]) => [frame.lines.get(id)?.first, role]));
  const all: Operation[] = [];
  Module.parse(ctx, frame.text).operation.walk(
    (op) => op.operands.length + op.results.length > 0 && all.push(op),
    { order: "pre" },
  );
  const seeds = all.filter((op) => roles.has(placeOf(op).line));
  const shown = nearest(seeds, all);
  const ops = all.filter((op) => shown.has(op));

  const graph: Graph = { nodes: [], edges: [], omitted: all.length - ops.length };
  const indices = new Map<Operation | Value, number>();
  for (const op of ops) {
    const { line } = placeOf(op);
    const code = lines[line - 1] ?? "";
    const results = /^\s*(%[^=]*= )/.exec(code)?.[1] ?? "";
    const constant = op.operands.length === 0 ? op.attributes.get("value") : undefined;
    const label = `${results}${op.name} ${String(constant ?? "").replace(/ : .*/, "")}`.trim();
    indices.set(op, graph.nodes.push({ label, line, role: roles.get(line) ?? "plain" }) - 1);
  }
  const addArgument = (value: Value) => {
    const { line, column } = placeOf(value);
    const label = /^%[\w$.-]+/.exec(lines[line - 1]?.slice(column - 1) ?? "")?.[0] ?? "argument";
    indices.set(value, graph.nodes.push({ label, line, role: "argument" }) - 1);
  };
  ops.forEach((op, to) => {
    for (const value of op.operands.slice(0, mostOps)) {
      if (!value.definingOp && !indices.has(value)) addArgument(value);
      const from = indices.get(value.definingOp ?? value);
      const known = graph.edges.find((edge) => edge.from === from && edge.to === to);
      if (known) known.uses++;
      else if (from !== undefined) graph.edges.push({ from, to, uses: 1 });
    }
  });
  return graph;
}

async function contextFor({ dialects = [] }: Job): Promise<Context> {
  // A script may have defined dialects of its own.
  const ctx = await Context.create({ allowUnregisteredDialects: true });
  for (const dialect of dialects) ctx.loadIRDL(dialect);
  return ctx;
}

export async function describeGraphs({ job, step }: Requests["graph"]) {
  const replay = await replayOf(job);
  const action = replay.steps[step - 1];
  const as = (role: Role, ops: { id: number }[] = []) =>
    ops.map(({ id }): [number, Role] => [id, role]);
  const matched = matchedOps(action);
  const before = [...as("matched", matched), ...as("root", matched.slice(0, 1))];
  const after = [...as("changed", action?.modified), ...as("created", action?.created)];

  const ctx = await contextFor(job);
  try {
    return {
      step,
      before: action && graphOf(ctx, replay.frameAt(step - 1), before),
      after: graphOf(ctx, replay.frameAt(step), after),
    };
  } finally {
    ctx.dispose();
  }
}
