# Makes sure that the cache holds upstream's generated headers and libupstream.a, and sets
# LLVM_GENERATED and UPSTREAM_LIBRARY. Expects LLVM_CACHE, LLVM_SOURCE and MLIR_TOOLS.
#
# An archive is named by the hash of everything in this folder, so every clone with the same flags
# and patches shares it. The objects behind it are kept too: an interrupted build resumes, and a
# changed patch recompiles one file.

set(recipe_folder "${CMAKE_CURRENT_LIST_DIR}")
set(LLVM_GENERATED "${LLVM_CACHE}/generated")

function(run_cmake)
  execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure_for_wasm source binary)
  run_cmake(-S "${source}" -B "${binary}" -G Ninja -Wno-dev
    "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
    "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}"
    ${ARGN})
endfunction()

# Upstream's own CMake is used only for its configuration headers and its TableGen rules.
function(generate_headers)
  set(switches
    APPEND_VC_REV BUILD_TOOLS ENABLE_BACKTRACES ENABLE_BINDINGS ENABLE_CRASH_OVERRIDES
    ENABLE_LIBEDIT ENABLE_LIBPFM ENABLE_LIBXML2 ENABLE_PIC ENABLE_THREADS ENABLE_ZLIB ENABLE_ZSTD
    INCLUDE_BENCHMARKS INCLUDE_DOCS INCLUDE_EXAMPLES INCLUDE_TESTS INCLUDE_UTILS)
  list(TRANSFORM switches REPLACE ".+" "-DLLVM_\\0=OFF")
  configure_for_wasm("${LLVM_SOURCE}/llvm" "${LLVM_GENERATED}" ${switches}
    -DCMAKE_BUILD_TYPE=MinSizeRel
    # Its hundreds of feature checks need no JavaScript glue, which is most of a link's time.
    "-DCMAKE_EXE_LINKER_FLAGS=--oformat=bare -Wno-unused-command-line-argument"
    -DLLVM_ENABLE_PROJECTS=mlir
    -DLLVM_TARGETS_TO_BUILD=
    -DLLVM_HOST_TRIPLE=wasm32-unknown-emscripten
    "-DLLVM_NATIVE_TOOL_DIR=${MLIR_TOOLS}"
    "-DLLVM_TABLEGEN=${MLIR_TOOLS}/llvm-tblgen"
    "-DLLVM_HEADERS_TABLEGEN=${MLIR_TOOLS}/llvm-tblgen"
    "-DMLIR_TABLEGEN=${MLIR_TOOLS}/mlir-tblgen"
    "-DMLIR_PDLL_TABLEGEN=${MLIR_TOOLS}/mlir-pdll"
    "-DMLIR_LINALG_ODS_YAML_GEN=${MLIR_TOOLS}/mlir-linalg-ods-yaml-gen")
  file(STRINGS "${LLVM_GENERATED}/build.ninja" targets REGEX "^build MLIR[A-Za-z0-9]*IncGen:")
  list(TRANSFORM targets REPLACE "^build ([^:]*):.*" "\\1")
  run_cmake(--build "${LLVM_GENERATED}" --target intrinsics_gen mlir-headers ${targets})
endfunction()

function(build_archive)
  # CMake ties a build folder to one source folder, and clones come and go: build from a copy.
  set(copy "${LLVM_CACHE}/recipe")
  file(GLOB_RECURSE stale RELATIVE "${copy}" "${copy}/*")
  list(REMOVE_ITEM stale ${recipe_files})
  foreach(file IN LISTS stale)
    file(REMOVE "${copy}/${file}")
  endforeach()
  file(MAKE_DIRECTORY "${copy}/patches")
  foreach(file IN LISTS recipe_files)
    file(COPY_FILE "${recipe_folder}/${file}" "${copy}/${file}" ONLY_IF_DIFFERENT)
  endforeach()

  configure_for_wasm("${copy}" "${LLVM_CACHE}/objects"
    "-DLLVM_SOURCE=${LLVM_SOURCE}" "-DLLVM_GENERATED=${LLVM_GENERATED}")
  run_cmake(--build "${LLVM_CACHE}/objects")
  file(COPY_FILE "${LLVM_CACHE}/objects/libupstream.a" "${UPSTREAM_LIBRARY}.partial")
  file(RENAME "${UPSTREAM_LIBRARY}.partial" "${UPSTREAM_LIBRARY}")
endfunction()

file(GLOB_RECURSE recipe_files RELATIVE "${recipe_folder}" CONFIGURE_DEPENDS "${recipe_folder}/*")
set(recipe_hashes "")
foreach(file IN LISTS recipe_files)
  file(SHA256 "${recipe_folder}/${file}" hash)
  string(APPEND recipe_hashes "${file} ${hash}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${recipe_folder}/${file}")
endforeach()
string(SHA1 recipe_key "${recipe_hashes}")
set(UPSTREAM_LIBRARY "${LLVM_CACHE}/libupstream-${recipe_key}.a")

file(LOCK "${LLVM_CACHE}" DIRECTORY)
if(NOT EXISTS "${LLVM_GENERATED}/complete")
  message(STATUS "Configuring upstream MLIR and generating its headers (once; a few minutes)")
  generate_headers()
  file(TOUCH "${LLVM_GENERATED}/complete")
endif()
if(NOT EXISTS "${UPSTREAM_LIBRARY}")
  message(STATUS "Compiling upstream MLIR (once; safe to interrupt)")
  build_archive()
endif()
file(LOCK "${LLVM_CACHE}" DIRECTORY RELEASE)
