# Generates upstream's headers, by upstream's own templates and TableGen rules. Configuring all of
# LLVM for that would take minutes. Expects LLVM_SOURCE and MLIR_TOOLS.
cmake_minimum_required(VERSION 3.25)
project(upstream-headers NONE)

include(configuration.cmake)

list(APPEND CMAKE_MODULE_PATH
  "${LLVM_SOURCE}/cmake/Modules" "${LLVM_SOURCE}/llvm/cmake/modules" "${LLVM_SOURCE}/mlir/cmake/modules")
include(AddLLVM)
include(TableGen)
include(AddMLIR)

set(LLVM_TABLEGEN_EXE "${MLIR_TOOLS}/llvm-tblgen")
set(MLIR_TABLEGEN_EXE "${MLIR_TOOLS}/mlir-tblgen")
set(MLIR_LINALG_ODS_YAML_GEN_EXE "${MLIR_TOOLS}/mlir-linalg-ods-yaml-gen")
set(MLIR_BINARY_DIR "${CMAKE_BINARY_DIR}/tools/mlir")
set(MLIR_MAIN_SRC_DIR "${LLVM_SOURCE}/mlir")
include_directories(
  "${LLVM_SOURCE}/llvm/include" "${LLVM_SOURCE}/mlir/include" "${MLIR_BINARY_DIR}/include")

foreach(target IN ITEMS mlir-headers mlir-generic-headers mlir-doc)
  add_custom_target(${target})
endforeach()
add_custom_target(headers ALL)

include(../patching.cmake)
# The copy of a patch that is gone would still hide its original.
file(GLOB_RECURSE stale RELATIVE "${CMAKE_BINARY_DIR}/patched" "${CMAKE_BINARY_DIR}/patched/*")
list(REMOVE_ITEM stale ${patched_files})
foreach(copy IN LISTS stale)
  file(REMOVE "${CMAKE_BINARY_DIR}/patched/${copy}")
endforeach()
foreach(original IN LISTS patched_files)
  target_sources(headers PRIVATE "${patched_${original}}")
endforeach()

# Adds what upstream's folder generates, in it and below it, but for its docs.
function(generate_for folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "IncGen$")
  if(targets)
    add_dependencies(headers ${targets})
  endif()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  list(FILTER children EXCLUDE REGEX "/(OpenACC|OpenMP|SPIRV|Tosa)$")
  foreach(child IN LISTS children)
    generate_for("${child}")
  endforeach()
endfunction()

add_subdirectory("${LLVM_SOURCE}/mlir/include/mlir" tools/mlir/include/mlir EXCLUDE_FROM_ALL)
generate_for("${LLVM_SOURCE}/mlir/include/mlir")

# These rules stand among libraries, or beside a dozen slow ones for hardware targets.
function(generate tool definitions output)
  set(LLVM_TARGET_DEFINITIONS "${LLVM_SOURCE}/${definitions}")
  get_filename_component(folder "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/${folder}")
  tablegen(${tool} "${output}" ${ARGN})
  target_sources(headers PRIVATE "${CMAKE_BINARY_DIR}/${output}")
endfunction()

generate(LLVM llvm/include/llvm/IR/Attributes.td include/llvm/IR/Attributes.inc -gen-attrs)
generate(LLVM llvm/include/llvm/IR/Intrinsics.td include/llvm/IR/IntrinsicEnums.inc
  -gen-intrinsic-enums)
generate(MLIR mlir/lib/Dialect/Arith/IR/ArithCanonicalization.td
  tools/mlir/include/ArithCanonicalization.inc -gen-rewriters)
