# Builds libupstream.a. cached_build.cmake configures a copy of this folder inside the cache.
cmake_minimum_required(VERSION 3.25)
project(upstream C CXX)

include(flags.cmake)
include(sources.cmake)

# Applies patches/NAME.patch to a copy of the one file that it names, so that the source tree stays
# pristine and a changed patch recompiles one file.
file(GLOB patches CONFIGURE_DEPENDS patches/*.patch)
foreach(patch IN LISTS patches)
  file(STRINGS "${patch}" header REGEX "^\\+\\+\\+ b/")
  string(REGEX REPLACE "^\\+\\+\\+ b/" "" original "${header}")
  set("patched_${original}" "${CMAKE_BINARY_DIR}/patched/${original}")
  get_filename_component(folder "${original}" DIRECTORY)
  add_custom_command(OUTPUT "${patched_${original}}" DEPENDS "${patch}" VERBATIM
    COMMAND patch --silent --fuzz=0 -o "${patched_${original}}" "${LLVM_SOURCE}/${original}" "${patch}")
  set_source_files_properties("${patched_${original}}" PROPERTIES
    INCLUDE_DIRECTORIES "${LLVM_SOURCE}/${folder};${CMAKE_SOURCE_DIR}")
endforeach()

# Files that are compiled as one share the templates that they instantiate, which is most of the
# work. Neighbours agree on what names mean, so a batch is a dialect, or else a library.
function(add_to_batch file)
  if(file IN_LIST COMPILED_ALONE OR file MATCHES "\\.c$")
    return()
  endif()
  if(file MATCHES "^(mlir/lib/Analysis/Presburger|[a-z]+/lib/(Dialect/|Tools/PDLL/)?[^/]+)/")
    string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_1}" batch)
    set_source_files_properties("${LLVM_SOURCE}/${file}" PROPERTIES UNITY_GROUP ${batch})
  endif()
endfunction()

add_library(upstream STATIC)

function(add_upstream_objects name optimization)
  list(TRANSFORM ARGN PREPEND "${LLVM_SOURCE}/")
  file(GLOB files RELATIVE "${LLVM_SOURCE}" ${ARGN})
  list(REMOVE_ITEM files ${claimed})
  set(claimed ${claimed} ${files} PARENT_SCOPE)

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
