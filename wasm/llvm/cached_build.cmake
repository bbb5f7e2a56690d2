# Makes sure that the cache holds upstream's generated headers and libupstream.a, and sets
# LLVM_GENERATED and UPSTREAM_LIBRARY. Expects LLVM_CACHE, LLVM_SOURCE, MLIR_TOOLS, JOBS and CHECKED.
#
# An archive is named by the hash of everything in this folder, so every clone with the same flags
# and patches shares it. The objects behind it are kept too: an interrupted build resumes, and a
# changed patch recompiles one file.

set(recipe_folder "${CMAKE_CURRENT_LIST_DIR}")
set(recipe_copy "${LLVM_CACHE}/recipe")
set(LLVM_GENERATED "${LLVM_CACHE}/headers")
if(CHECKED)
  set(variant -checked)
endif()
set(objects "${LLVM_CACHE}/objects${variant}")

function(run_cmake)
  execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure_and_build source binary)
  run_cmake(-S "${source}" -B "${binary}" -G Ninja -Wno-dev --log-level=WARNING
    "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DLLVM_SOURCE=${LLVM_SOURCE}" ${ARGN})
  run_cmake(--build "${binary}" --parallel ${JOBS})
endfunction()

# CMake ties a build folder to one source folder, and clones come and go: build from a copy.
function(copy_recipe)
  file(GLOB_RECURSE stale RELATIVE "${recipe_copy}" "${recipe_copy}/*")
  list(REMOVE_ITEM stale ${recipe_files})
  foreach(file IN LISTS stale)
    file(REMOVE "${recipe_copy}/${file}")
  endforeach()
  file(MAKE_DIRECTORY "${recipe_copy}/headers" "${recipe_copy}/patches")
  foreach(file IN LISTS recipe_files)
    file(COPY_FILE "${recipe_folder}/${file}" "${recipe_copy}/${file}" ONLY_IF_DIFFERENT)
  endforeach()
endfunction()

function(build_archive)
  copy_recipe()
  message(STATUS "Generating upstream's headers")
  configure_and_build("${recipe_copy}/headers" "${LLVM_GENERATED}" "-DMLIR_TOOLS=${MLIR_TOOLS}")
  message(STATUS "Compiling upstream MLIR (once; safe to interrupt)")
  configure_and_build("${recipe_copy}" "${objects}" "-DCHECKED=${CHECKED}"
    "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" "-DLLVM_GENERATED=${LLVM_GENERATED}")
  file(COPY_FILE "${objects}/libupstream.a" "${UPSTREAM_LIBRARY}.partial")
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
set(UPSTREAM_LIBRARY "${LLVM_CACHE}/libupstream-${recipe_key}${variant}.a")

if(NOT EXISTS "${UPSTREAM_LIBRARY}")
  file(LOCK "${LLVM_CACHE}" DIRECTORY)
  build_archive()
  file(LOCK "${LLVM_CACHE}" DIRECTORY RELEASE)
endif()
