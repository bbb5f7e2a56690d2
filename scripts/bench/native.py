"""Runs the benchmark's workloads with native MLIR's Python bindings, on one thread.

Each line of input is a request in JSON. Each answer is a line with the time and the output.
"""

import gc
import json
import sys
import time
from typing import Any, Callable

from mlir import ir, passmanager, rewrite
from mlir.dialects import arith, func

Request = dict[str, Any]
Sample = tuple[float, object]

# Freezing takes the module of patterns, and Python would free it again.
never_freed: list[object] = []


def new_context() -> ir.Context:
    context = ir.Context()
    context.enable_multithreading(False)
    return context


def timed(work: Callable[[], object]) -> Sample:
    start = time.perf_counter()
    result = work()
    return (time.perf_counter() - start) * 1000, result


def parse(request: Request) -> Sample:
    context = new_context()
    return timed(lambda: ir.Module.parse(request["ir"], context))


def print_module(request: Request) -> Sample:
    module = ir.Module.parse(request["ir"], new_context())
    return timed(lambda: module.operation.get_asm(assume_verified=True))


def job(request: Request) -> Sample:
    def work() -> str:
        with new_context():
            module = ir.Module.parse(request["ir"])
            if "patterns" in request:
                definitions = ir.Module.parse(request["patterns"])
                patterns = rewrite.PDLModule(definitions).freeze()
                never_freed.extend([definitions, patterns])
                rewrite.apply_patterns_and_fold_greedily(module, patterns)
                return str(module)
            passmanager.PassManager.parse(request["pipeline"]).run(module.operation)
            return module.operation.get_asm(assume_verified=True)

    return timed(work)


def walk(request: Request, measure: Callable[[ir.Operation], int]) -> Sample:
    module = ir.Module.parse(request["ir"], new_context())
    total = 0

    def visit(op: ir.Operation) -> ir.WalkResult:
        nonlocal total
        total += measure(op)
        return ir.WalkResult.ADVANCE

    return timed(lambda: module.operation.walk(visit))[0], total


def count(request: Request) -> Sample:
    return walk(request, lambda op: len(op.name) + len(op.operands) + len(op.results))


def read(request: Request) -> Sample:
    def measure(op: ir.Operation) -> int:
        return len(op.name) + sum(isinstance(value.type, ir.F32Type) for value in op.operands)

    return walk(request, measure)


def build(request: Request) -> Sample:
    def work() -> ir.Module:
        module = ir.Module.create()
        f32 = ir.F32Type.get()
        with ir.InsertionPoint(module.body):
            for index in range(request["functions"]):

                @func.FuncOp.from_py_func(f32, f32, name=f"f{index}")
                def _(x: ir.Value, value: ir.Value) -> ir.Value:
                    for _ in range(request["pairs"]):
                        value = arith.subf(x, arith.negf(value))
                    return value

        return module

    with new_context(), ir.Location.unknown():
        return timed(work)


workloads = {
    "parse": parse,
    "print": print_module,
    "job": job,
    "count": count,
    "read": read,
    "build": build,
}

for line in sys.stdin:
    request = json.loads(line)
    ms, result = workloads[request["workload"]](request)
    answer = json.dumps({"ms": ms, "output": str(result)})
    del result
    gc.collect()
    print(answer, flush=True)
