# Builds the engines: upstream MLIR (into a shared cache), then wasm/capi and wasm/core.
# `npm run build` fetches the tools and the source, and passes these in:
#   LLVM_SOURCE  the unpacked LLVM source         LLVM_CACHE  where upstream is built
#   MLIR_TOOLS   native mlir-tblgen and friends   THUNKS      the generated export thunks
#   JOBS         how many files to compile at once  ENGINES     `small`, or `small;full`
cmake_minimum_required(VERSION 3.25)
project(mlir-lab C CXX)

set(PROFILE release CACHE STRING "release, quick, asan or checked; see docs/development.md")
string(COMPARE EQUAL "${PROFILE}" checked CHECKED)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(wasm/llvm/cached_build.cmake)
include(wasm/llvm/flags.cmake)

# `npm run build` writes what derives from scripts/ops/manifest.ts here, between configuring and
# building.
set(facts "${CMAKE_BINARY_DIR}/facts")

file(GLOB capi_sources CONFIGURE_DEPENDS wasm/capi/*.cpp)
add_library(capi OBJECT ${capi_sources})
target_include_directories(capi PUBLIC wasm "${facts}")
target_include_directories(capi SYSTEM PRIVATE "${LLVM_SOURCE}/mlir/lib")
target_compile_options(capi PRIVATE -O2 -Wall -Wextra -Werror)
target_link_libraries(capi PUBLIC upstream_headers)
set_target_properties(capi PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# It sees TableGen's names, which clash with the others'.
set_source_files_properties(wasm/capi/PDLLCompiler.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# These run once for a `.td` file, and so are compiled for size.
file(GLOB tablegen_sources CONFIGURE_DEPENDS wasm/capi/tablegen/*.cpp)
add_library(tablegen OBJECT ${tablegen_sources})
target_include_directories(tablegen PRIVATE wasm)
target_include_directories(tablegen SYSTEM PRIVATE "${LLVM_SOURCE}/mlir/tools")
target_compile_options(tablegen PRIVATE -Oz -Wall -Wextra -Werror)
target_link_libraries(tablegen PRIVATE upstream_headers)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS wasm/core/*.c)
set(full_core_sources ${core_sources})
set(only_in_full "/wasm/core/(machine|programs|comparing)/[^/]*$")
list(FILTER core_sources EXCLUDE REGEX "${only_in_full}")
list(FILTER full_core_sources INCLUDE REGEX "${only_in_full}")
add_library(core OBJECT ${core_sources} "${THUNKS}")
target_compile_options(core PRIVATE -std=c11 -O2 -fno-strict-aliasing -Wall -Wextra -Werror)
target_link_libraries(core PUBLIC capi)

add_library(linking INTERFACE)
target_link_options(linking INTERFACE
  # No JavaScript glue: web/lib/engine instantiates the module itself, once for each context.
  --no-entry -sSTANDALONE_WASM -fno-exceptions
  -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--wrap=sbrk
  "-Wl,--thinlto-cache-dir=${LLVM_CACHE}/lto" -Wl,--fatal-warnings
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB)

if(CHECKED)
  target_compile_options(capi PRIVATE ${IR_FLAGS})
endif()
if(CHECKED OR PROFILE STREQUAL "asan")
  target_compile_options(core PRIVATE -fsanitize=address)
  # Each context has a shadow of its largest memory, so that is kept small; growing is slow.
  target_link_options(linking INTERFACE -fsanitize=address -O1 --profiling-funcs
    -sINITIAL_MEMORY=144MB -sMAXIMUM_MEMORY=512MB
    -Wl,--wrap=emscripten_builtin_mmap,--wrap=emscripten_builtin_munmap)
else()
  # With the stack first in memory, an overflow traps instead of overwriting data.
  target_link_options(linking INTERFACE -Wl,--stack-first
    -sMALLOC=mimalloc -Wl,--wrap=emmalloc_memalign,--wrap=emmalloc_free)
  if(PROFILE STREQUAL "quick")
    target_link_options(linking INTERFACE -O1 --profiling-funcs)
  else()
    target_compile_options(capi PRIVATE ${HOT_FLAGS})
    target_compile_options(core PRIVATE ${HOT_FLAGS})
    target_link_options(linking INTERFACE -O2)
  endif()
endif()

foreach(engine IN LISTS ENGINES)
  provide_upstream_library(${engine} archive)
  list(PREPEND archives "${archive}")
  set_source_files_properties("${facts}/${engine}.c" PROPERTIES GENERATED TRUE)
  add_executable(${engine} "${facts}/${engine}.c")
  set_target_properties(${engine} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_libraries(${engine} PRIVATE core capi tablegen linking ${archives})
endforeach()

if(TARGET full)
  file(GLOB full_sources CONFIGURE_DEPENDS wasm/capi/full/*.cpp)
  target_sources(full PRIVATE ${full_sources})
  target_compile_options(full PRIVATE ${COLD_FLAGS} -Wall -Wextra -Werror)
endif()

# The machine, which runs programs.
add_library(full_core OBJECT EXCLUDE_FROM_ALL ${full_core_sources})
target_compile_options(full_core PRIVATE $<TARGET_PROPERTY:core,COMPILE_OPTIONS>)
target_link_libraries(full_core PRIVATE capi)
if(TARGET full)
  target_link_libraries(full PRIVATE full_core)
endif()
