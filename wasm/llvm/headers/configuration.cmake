# Upstream's configuration headers. The target is always Emscripten without threads, so the answers
# to upstream's feature checks are known; what is not named here is off.

include("${LLVM_SOURCE}/cmake/Modules/LLVMVersion.cmake")
set(PACKAGE_NAME LLVM)
set(PACKAGE_VERSION "${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.${LLVM_VERSION_PATCH}")
set(PACKAGE_STRING "LLVM ${PACKAGE_VERSION}")
set(BUG_REPORT_URL https://github.com/llvm/llvm-project/issues/)
set(LLVM_HOST_TRIPLE wasm32-unknown-emscripten)

foreach(feature IN ITEMS
    DECL_FE_ALL_EXCEPT DLADDR DLFCN_H DLOPEN ERRNO_H FCNTL_H FENV_H FUTIMENS GETPAGESIZE GETRLIMIT
    GETRUSAGE ISATTY MALLINFO POSIX_SPAWN PREAD SBRK SETENV SETRLIMIT SIGNAL_H STRERROR_R
    STRUCT_STAT_ST_MTIM_TV_NSEC SYSCONF SYSEXITS_H SYS_IOCTL_H SYS_MMAN_H SYS_PARAM_H
    SYS_RESOURCE_H SYS_STAT_H SYS_TIME_H SYS_TYPES_H TERMIOS_H UNISTD_H)
  set(HAVE_${feature} 1)
endforeach()
set(LLVM_HAS_ATOMICS 1)
set(LLVM_ON_UNIX 1)
set(LLVM_UNREACHABLE_OPTIMIZE 1)
set(MLIR_ENABLE_PDL_IN_PATTERNMATCH 1)

set(templates "${LLVM_SOURCE}/llvm/include/llvm/Config")
foreach(header IN ITEMS abi-breaking.h config.h llvm-config.h)
  configure_file("${templates}/${header}.cmake" include/llvm/Config/${header})
endforeach()
configure_file("${LLVM_SOURCE}/mlir/include/mlir/Config/mlir-config.h.cmake"
  tools/mlir/include/mlir/Config/mlir-config.h)

# With assertions, upstream's containers also notice an iterator that has gone stale.
set(LLVM_ENABLE_ABI_BREAKING_CHECKS 1)
configure_file("${templates}/abi-breaking.h.cmake" checked/llvm/Config/abi-breaking.h)
