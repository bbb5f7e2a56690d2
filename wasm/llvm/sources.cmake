# Which upstream files are compiled, as globs under the LLVM source root. Upstream's own targets
# would pull in two to three times as many. A file belongs to the first list that names it.

# Where parsing, printing and rewriting spend their time.
set(HOT_LLVM_SOURCES
  llvm/lib/Support/APInt.cpp
  llvm/lib/Support/FoldingSet.cpp
  llvm/lib/Support/MemAlloc.cpp
  llvm/lib/Support/NativeFormatting.cpp
  llvm/lib/Support/SmallPtrSet.cpp
  llvm/lib/Support/SmallVector.cpp
  llvm/lib/Support/SourceMgr.cpp
  llvm/lib/Support/StringMap.cpp
  llvm/lib/Support/StringRef.cpp
  llvm/lib/Support/Twine.cpp
  llvm/lib/Support/raw_ostream.cpp
  llvm/lib/Support/xxhash.cpp)

set(HOT_MLIR_SOURCES
  mlir/lib/AsmParser/*.cpp
  mlir/lib/CAPI/IR/IR.cpp
  mlir/lib/Dialect/Arith/IR/ArithDialect.cpp
  mlir/lib/Dialect/Arith/IR/ArithOps.cpp
  mlir/lib/IR/*.cpp
  mlir/lib/Interfaces/InferTypeOpInterface.cpp
  mlir/lib/Interfaces/SideEffectInterfaces.cpp
  mlir/lib/Rewrite/*.cpp
  mlir/lib/Support/InterfaceSupport.cpp
  mlir/lib/Support/StorageUniquer.cpp
  mlir/lib/Transforms/CSE.cpp
  mlir/lib/Transforms/Utils/DialectConversion.cpp
  mlir/lib/Transforms/Utils/FoldUtils.cpp
  mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp
  mlir/lib/Transforms/Utils/RegionUtils.cpp)

set(SUPPORT_SOURCES
  ABIBreak APFloat APSInt Allocator Base64 Chrono CommandLine ConvertUTF ConvertUTFWrapper
  CrashRecoveryContext Debug DebugCounter DynamicAPInt Errno Error ErrorHandling ExtensibleRTTI
  FormatVariadic FormattedStream GraphWriter IntervalMap JSON ManagedStatic MemoryBuffer
  MemoryBufferRef Path PrettyStackTrace Process Program RandomNumberGenerator Regex SHA1 Signals
  Signposts SlowDynamicAPInt Statistic StringExtras StringSaver Threading Timer ToolOutputFile
  TypeSize Unicode VersionTuple VirtualFileSystem WithColor)
if(CHECKED)
  list(APPEND SUPPORT_SOURCES Locale Optional ScopedPrinter ThreadPool circular_raw_ostream)
endif()
list(TRANSFORM SUPPORT_SOURCES REPLACE ".+" "llvm/lib/Support/\\0.cpp")

# MLIR's files here clash with names of the precompiled header, so they go without it.
set(COLD_LLVM_SOURCES
  llvm/lib/BinaryFormat/Dwarf.cpp
  llvm/lib/IR/DataLayout.cpp
  llvm/lib/IR/DiagnosticHandler.cpp
  llvm/lib/IR/LLVMContext.cpp
  llvm/lib/IR/LLVMContextImpl.cpp
  llvm/lib/IR/Type.cpp
  llvm/lib/Support/reg*.c
  ${SUPPORT_SOURCES}
  llvm/lib/TableGen/Error.cpp
  llvm/lib/TableGen/Parser.cpp
  llvm/lib/TableGen/Record.cpp
  llvm/lib/TableGen/TG*.cpp
  llvm/lib/TargetParser/ARMTargetParser*.cpp
  llvm/lib/TargetParser/Triple.cpp
  mlir/lib/Support/TypeID.cpp
  mlir/lib/TableGen/[!C]*.cpp
  mlir/lib/TableGen/Constraint.cpp
  mlir/lib/Tools/PDLL/AST/*.cpp
  mlir/lib/Tools/PDLL/CodeGen/MLIRGen.cpp
  mlir/lib/Tools/PDLL/ODS/*.cpp
  mlir/lib/Tools/PDLL/Parser/*.cpp)

set(COLD_MLIR_SOURCES
  mlir/lib/Analysis/*.cpp
  mlir/lib/Analysis/AliasAnalysis/*.cpp
  mlir/lib/Analysis/DataFlow/*.cpp
  mlir/lib/Analysis/Presburger/*.cpp
  mlir/lib/Bytecode/*/*.cpp
  mlir/lib/Bytecode/*.cpp
  mlir/lib/CAPI/Dialect/IRDL.cpp
  mlir/lib/CAPI/Dialect/LLVM.cpp
  mlir/lib/CAPI/Dialect/PDL.cpp
  mlir/lib/CAPI/IR/*.cpp
  mlir/lib/CAPI/Interfaces/*.cpp
  mlir/lib/CAPI/Transforms/Rewrite.cpp
  mlir/lib/Conversion/PDLToPDLInterp/*.cpp
  mlir/lib/Conversion/ReconcileUnrealizedCasts/*.cpp
  mlir/lib/Dialect/Affine/IR/*.cpp
  mlir/lib/Dialect/Arith/IR/*.cpp
  mlir/lib/Dialect/Arith/Utils/*.cpp
  mlir/lib/Dialect/Bufferization/IR/*.cpp
  mlir/lib/Dialect/Complex/IR/*.cpp
  mlir/lib/Dialect/ControlFlow/IR/*.cpp
  mlir/lib/Dialect/DLTI/*.cpp
  mlir/lib/Dialect/Func/Extensions/InlinerExtension.cpp
  mlir/lib/Dialect/Func/IR/*.cpp
  mlir/lib/Dialect/Func/Transforms/FuncConversions.cpp
  mlir/lib/Dialect/IRDL/*.cpp
  mlir/lib/Dialect/IRDL/IR/*.cpp
  mlir/lib/Dialect/LLVMIR/IR/LLVM*.cpp
  mlir/lib/Dialect/Linalg/IR/*.cpp
  mlir/lib/Dialect/Linalg/Transforms/SubsetInsertionOpInterfaceImpl.cpp
  mlir/lib/Dialect/Math/IR/*.cpp
  mlir/lib/Dialect/MemRef/IR/*.cpp
  mlir/lib/Dialect/PDL/IR/*.cpp
  mlir/lib/Dialect/PDLInterp/IR/*.cpp
  mlir/lib/Dialect/SCF/IR/*.cpp
  mlir/lib/Dialect/SCF/Transforms/StructuralTypeConversions.cpp
  mlir/lib/Dialect/SparseTensor/IR/SparseTensorDialect.cpp
  mlir/lib/Dialect/Tensor/IR/TensorDialect.cpp
  mlir/lib/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.cpp
  mlir/lib/Dialect/Tensor/IR/TensorOps.cpp
  mlir/lib/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.cpp
  mlir/lib/Dialect/Tensor/Transforms/SubsetInsertionOpInterfaceImpl.cpp
  mlir/lib/Dialect/Tensor/Utils/*.cpp
  mlir/lib/Dialect/Traits.cpp
  mlir/lib/Dialect/UB/IR/*.cpp
  mlir/lib/Dialect/Utils/*.cpp
  mlir/lib/IR/PDL/*.cpp
  mlir/lib/Interfaces/*.cpp
  mlir/lib/Interfaces/Utils/*.cpp
  mlir/lib/Parser/*.cpp
  mlir/lib/Pass/*.cpp
  mlir/lib/Support/*.cpp
  mlir/lib/Target/LLVMIR/TypeToLLVM.cpp
  mlir/lib/Transforms/*.cpp
  mlir/lib/Transforms/Utils/*.cpp)

# These give a name another meaning than a neighbour does, so they join no batch.
set(COMPILED_ALONE
  llvm/lib/Support/SlowDynamicAPInt.cpp
  llvm/lib/Support/VirtualFileSystem.cpp
  mlir/lib/Analysis/Liveness.cpp
  mlir/lib/CAPI/Dialect/LLVM.cpp
  mlir/lib/Dialect/Arith/Utils/Utils.cpp
  mlir/lib/TableGen/Property.cpp
  mlir/lib/Transforms/PrintIR.cpp
  mlir/lib/Transforms/SCCP.cpp
  mlir/lib/Transforms/Utils/OneToNTypeConversion.cpp)
