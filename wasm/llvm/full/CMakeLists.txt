# Builds what the full engine has beyond the small one's libupstream.a.
cmake_minimum_required(VERSION 3.25)
project(upstream-full C CXX)

include(../flags.cmake)
include(../sources.cmake)
include(sources.cmake)
set(BATCHES "^(mlir/lib/Conversion/[^/]+|mlir/lib/Dialect/[^/]+/[^/]+)/")
include(../compiling.cmake)

claim(${HOT_LLVM_SOURCES} ${HOT_MLIR_SOURCES} ${COLD_LLVM_SOURCES} ${COLD_MLIR_SOURCES}
  ${LEFT_OUT_SOURCES})
add_upstream_objects(lowering "${COLD_FLAGS}" ${FULL_SOURCES})
target_precompile_headers(lowering PRIVATE ${FULL_HEADERS})
