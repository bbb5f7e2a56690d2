# Makes sure that the cache holds upstream's generated headers and its libraries, and sets
# LLVM_GENERATED. Expects LLVM_CACHE, LLVM_SOURCE, MLIR_TOOLS, JOBS and CHECKED.
#
# An archive is named by the hash of its recipe, the files here that it is made by, so every clone
# with the same flags and patches shares it. The objects behind it are kept too: an interrupted build
# resumes, and a changed patch recompiles one file.

set(recipe_folder "${CMAKE_CURRENT_LIST_DIR}")
set(LLVM_GENERATED "${LLVM_CACHE}/headers")
if(CHECKED)
  set(variant -checked)
endif()

function(run_cmake)
  execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure_and_build source binary)
  run_cmake(-S "${source}" -B "${binary}" -G Ninja -Wno-dev --log-level=WARNING
    "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DLLVM_SOURCE=${LLVM_SOURCE}" ${ARGN})
  run_cmake(--build "${binary}" --parallel ${JOBS})
endfunction()

# CMake ties a build folder to one source folder, and clones come and go: build from a copy.
function(copy_recipe copy)
  file(GLOB_RECURSE stale RELATIVE "${copy}" "${copy}/*")
  list(REMOVE_ITEM stale ${ARGN})
  foreach(file IN LISTS stale)
    file(REMOVE "${copy}/${file}")
  endforeach()
  foreach(file IN LISTS ARGN)
    get_filename_component(folder "${copy}/${file}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    file(COPY_FILE "${recipe_folder}/${file}" "${copy}/${file}" ONLY_IF_DIFFERENT)
  endforeach()
endfunction()

function(hash_recipe result)
  foreach(file IN LISTS ARGN)
    file(SHA256 "${recipe_folder}/${file}" hash)
    string(APPEND hashes "${file} ${hash}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${recipe_folder}/${file}")
  endforeach()
  string(SHA1 key "${hashes}")
  set(${result} ${key} PARENT_SCOPE)
endfunction()

# Sets `result` to the archive of what `engine` adds: small, or full.
function(provide_upstream_library engine result)
  file(GLOB_RECURSE recipe RELATIVE "${recipe_folder}" CONFIGURE_DEPENDS "${recipe_folder}/*")
  if(engine STREQUAL "full")
    list(FILTER recipe INCLUDE REGEX
      "^((full|headers/patches)/.*|(compiling|flags|patching|sources)\\.cmake|type_ids\\.h)$")
    set(suffix -full)
    set(project /full)
  else()
    list(FILTER recipe EXCLUDE REGEX "^full/")
  endif()
  hash_recipe(key ${recipe})
  set(archive "${LLVM_CACHE}/libupstream${suffix}-${key}${variant}.a")
  set(${result} "${archive}" PARENT_SCOPE)
  if(EXISTS "${archive}")
    return()
  endif()

  set(copy "${LLVM_CACHE}/recipe${suffix}")
  set(objects "${LLVM_CACHE}/objects${suffix}${variant}")
  file(LOCK "${LLVM_CACHE}/cmake${suffix}.lock" GUARD FUNCTION)
  copy_recipe("${copy}" ${recipe})
  if(engine STREQUAL "small")
    message(STATUS "Generating upstream's headers")
    configure_and_build("${copy}/headers" "${LLVM_GENERATED}" "-DMLIR_TOOLS=${MLIR_TOOLS}")
  endif()
  message(STATUS "Compiling upstream MLIR for the ${engine} engine (once; safe to interrupt)")
  configure_and_build("${copy}${project}" "${objects}" "-DCHECKED=${CHECKED}"
    "-DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}" "-DLLVM_GENERATED=${LLVM_GENERATED}")
  file(COPY_FILE "${objects}/libupstream.a" "${archive}.partial")
  file(RENAME "${archive}.partial" "${archive}")
endfunction()
