import os, shlex
import lit.formats

root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
path = lambda name: shlex.quote(os.path.join(root, name))

config.name = "tune"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]

# With `lit -D lab`, the tests run in mlir-lab, and nothing has to be built.
if "lab" in lit_config.params:
    files = f"--dialect {path('TuneOps.td')} --patterns {path('patterns.pdll')} --script {path('script.js')}"
    tool = f"mlir-lab-opt {files}"
else:
    tool = path("build/tune-opt")
config.substitutions.append((r"\btune-opt\b", tool))
