# How upstream's files become objects of the library `upstream`, for the small engine and the full one.
# Expects BATCHES, a pattern whose first group names a file's batch, and COMPILED_ALONE.

set(hooks_folder "${CMAKE_CURRENT_LIST_DIR}")

include("${CMAKE_CURRENT_LIST_DIR}/patching.cmake")
foreach(original IN LISTS patched_files)
  get_filename_component(folder "${original}" DIRECTORY)
  set_source_files_properties("${patched_${original}}" PROPERTIES
    INCLUDE_DIRECTORIES "${LLVM_SOURCE}/${folder};${hooks_folder}")
endforeach()

# Files that are compiled as one share the templates that they instantiate, which is most of the
# work.
function(add_to_batch file)
  if(file IN_LIST COMPILED_ALONE OR file MATCHES "\\.c$")
    return()
  endif()
  if(file MATCHES "${BATCHES}")
    string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_1}" batch)
    set_source_files_properties("${LLVM_SOURCE}/${file}" PROPERTIES UNITY_GROUP ${batch})
  endif()
endfunction()

add_library(upstream STATIC)

# Sets `files` to those that the globs name and no earlier call has claimed.
macro(claim)
  set(globs ${ARGN})
  list(TRANSFORM globs PREPEND "${LLVM_SOURCE}/")
  file(GLOB files RELATIVE "${LLVM_SOURCE}" ${globs})
  list(REMOVE_ITEM files ${claimed})
  list(APPEND claimed ${files})
endmacro()

function(add_upstream_objects name optimization)
  claim(${ARGN})
  set(claimed ${claimed} PARENT_SCOPE)

  add_library(${name} OBJECT)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS files)
    if(DEFINED "patched_${file}")
      target_sources(${name} PRIVATE "${patched_${file}}")
    else()
      target_sources(${name} PRIVATE "${LLVM_SOURCE}/${file}")
      add_to_batch("${file}")
    endif()
  endforeach()
  target_compile_options(${name} PRIVATE ${optimization} -w)
  target_link_libraries(${name} PRIVATE upstream_headers)
  target_link_libraries(upstream PRIVATE ${name})
endfunction()
