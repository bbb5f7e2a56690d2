"""Applies PDL with native MLIR's Python bindings.

Reads a JSON list of {ir, patterns} and prints a list of outputs. A job that crashes, hangs, does
not converge or leaves invalid IR gives null, so each one runs in a process of its own.
"""

import json
import os
import signal
import sys

from mlir import ir, rewrite

never_freed = []


def apply(job):
    module = ir.Module.parse(job["ir"])
    definitions = ir.Module.parse(job["patterns"])
    # Freezing takes the module, and Python would free it again: keep it until the process ends.
    never_freed.append(definitions)
    patterns = rewrite.PDLModule(definitions).freeze()
    never_freed.append(patterns)
    rewrite.apply_patterns_and_fold_greedily(module, patterns)
    module.operation.verify()
    return str(module)


def apply_in_child(job):
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        # Processor time, so that a busy machine does not look like a hang.
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
        try:
            os.write(writer, apply(job).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        output = pipe.read()
    os.waitpid(child, 0)
    return output or None


with ir.Context() as context:
    context.enable_multithreading(False)
    context.allow_unregistered_dialects = True
    json.dump([apply_in_child(job) for job in json.load(sys.stdin)], sys.stdout)
