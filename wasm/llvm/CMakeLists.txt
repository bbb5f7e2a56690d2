# Builds libupstream.a. cached_build.cmake configures a copy of this folder inside the cache.
cmake_minimum_required(VERSION 3.25)
project(upstream C CXX)

include(flags.cmake)
include(sources.cmake)
# Neighbours agree on what names mean, so a batch is a dialect, or else a library.
set(BATCHES "^(mlir/lib/Analysis/Presburger|[a-z]+/lib/(Dialect/|Tools/PDLL/)?[^/]+)/")
include(compiling.cmake)

add_upstream_objects(hot_llvm "${HOT_FLAGS}" ${HOT_LLVM_SOURCES})
add_upstream_objects(hot_mlir "${IR_FLAGS}" ${HOT_MLIR_SOURCES})
add_upstream_objects(cold_llvm "${COLD_FLAGS}" ${COLD_LLVM_SOURCES})
add_upstream_objects(cold_mlir "${COLD_FLAGS}" ${COLD_MLIR_SOURCES})
target_precompile_headers(hot_mlir PRIVATE ${COMMON_MLIR_HEADERS})
target_precompile_headers(cold_mlir PRIVATE ${COMMON_MLIR_HEADERS})

if(CHECKED)
  target_sources(upstream PRIVATE failed_assertion.c)
endif()

# Other files' vtables name two of its functions with a made-up signature. If it is bitcode too, the
# linker takes that for a mismatch and puts traps in their place.
set_source_files_properties("${LLVM_SOURCE}/mlir/lib/IR/Dialect.cpp" PROPERTIES
  COMPILE_OPTIONS -fno-lto)
