# What upstream's files and ours must agree on. Expects LLVM_SOURCE, LLVM_GENERATED and CHECKED.

add_library(upstream_headers INTERFACE)
target_include_directories(upstream_headers SYSTEM INTERFACE
  "${LLVM_GENERATED}/patched/mlir/include"
  "${LLVM_SOURCE}/llvm/include"
  "${LLVM_SOURCE}/mlir/include"
  "${LLVM_GENERATED}/include"
  "${LLVM_GENERATED}/tools/mlir/include")
# A patched header hides the one that earlier objects depend on, so Ninja would keep those. It does
# compile anew when a flag changes.
set(header_patches "${CMAKE_CURRENT_LIST_DIR}/headers/patches")
file(GLOB patch_names RELATIVE "${header_patches}" CONFIGURE_DEPENDS "${header_patches}/*.patch")
string(MD5 patch_set "${patch_names}")
target_compile_definitions(upstream_headers INTERFACE "HEADER_PATCHES=${patch_set}")
if(CHECKED)
  target_include_directories(upstream_headers SYSTEM BEFORE INTERFACE "${LLVM_GENERATED}/checked")
else()
  target_compile_definitions(upstream_headers INTERFACE NDEBUG)
endif()
target_compile_options(upstream_headers INTERFACE
  # Keeps the builder's directories out of the binary.
  "-ffile-prefix-map=${LLVM_SOURCE}/="
  # JS engines run memory.copy as a call out of WebAssembly, which is slow for MLIR's short copies.
  -mno-bulk-memory-opt
  "$<$<COMPILE_LANGUAGE:CXX>:-std=c++17;-fno-exceptions;-fno-rtti;-fno-threadsafe-statics>"
  # Nothing here needs more alignment than malloc gives, and asking for it takes a slow path.
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-aligned-allocation>"
  "$<$<COMPILE_LANGUAGE:CXX>:-include${CMAKE_CURRENT_LIST_DIR}/type_ids.h>")

if(CHECKED)
  set(HOT_FLAGS -O1)
  set(COLD_FLAGS -O1)
  set(IR_FLAGS -O1 -fsanitize=address)
else()
  # A call costs more in WebAssembly than natively, so hot code is inlined across files.
  set(HOT_FLAGS -O2 -flto=thin)
  set(COLD_FLAGS -Os)
  set(IR_FLAGS ${HOT_FLAGS})
endif()

# Nearly every MLIR file includes these; precompiling them halves the build.
set(COMMON_MLIR_HEADERS
  <mlir/IR/Builders.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/BuiltinTypes.h>
  <mlir/IR/OpImplementation.h>
  <mlir/IR/PatternMatch.h>)
