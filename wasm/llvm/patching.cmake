# Applies the project's patches/NAME.patch to a copy of the one file that it names, so that the source
# tree stays pristine and a changed patch recompiles only what it must. Lists those files in
# `patched_files`, and sets `patched_FILE` to each copy.

file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_SOURCE_DIR}/patches/*.patch")
foreach(patch IN LISTS patches)
  file(STRINGS "${patch}" header REGEX "^\\+\\+\\+ b/")
  string(REGEX REPLACE "^\\+\\+\\+ b/" "" original "${header}")
  list(APPEND patched_files "${original}")
  set("patched_${original}" "${CMAKE_BINARY_DIR}/patched/${original}")
  add_custom_command(OUTPUT "${patched_${original}}" DEPENDS "${patch}" VERBATIM
    COMMAND patch --silent --fuzz=0 -o "${patched_${original}}" "${LLVM_SOURCE}/${original}" "${patch}")
endforeach()
