# Which upstream files the full engine adds, as globs under the LLVM source root.

set(FULL_SOURCES
  llvm/lib/Support/Optional.cpp
  mlir/lib/Dialect/Affine/*/*.cpp
  mlir/lib/Dialect/Arith/Transforms/*.cpp
  mlir/lib/Dialect/Bufferization/*/*.cpp
  mlir/lib/Dialect/ControlFlow/Transforms/*.cpp
  mlir/lib/Dialect/Func/Transform*/*.cpp
  mlir/lib/Dialect/Index/IR/*.cpp
  mlir/lib/Dialect/LLVMIR/IR/FunctionCallUtils.cpp
  mlir/lib/Dialect/LLVMIR/Transforms/*.cpp
  mlir/lib/Dialect/Linalg/*/*.cpp
  mlir/lib/Dialect/Math/Transforms/*.cpp
  mlir/lib/Dialect/MemRef/*/*.cpp
  mlir/lib/Dialect/SCF/*/*.cpp
  mlir/lib/Dialect/Tensor/*/*.cpp
  mlir/lib/Dialect/Transform/*/*.cpp
  mlir/lib/Dialect/Vector/*/*.cpp
  mlir/lib/Dialect/X86Vector/Transforms/AVXTranspose.cpp)

foreach(conversion IN ITEMS
    AffineToStandard ArithCommon ArithToLLVM BufferizationToMemRef ComplexToLLVM ComplexToLibm
    ComplexToStandard ControlFlowToLLVM ControlFlowToSCF ConvertToLLVM FuncToLLVM IndexToLLVM
    LLVMCommon LinalgToStandard MathToFuncs MathToLLVM MathToLibm MemRefToLLVM SCFToControlFlow
    TensorToLinalg UBToLLVM VectorToLLVM VectorToSCF)
  list(APPEND FULL_SOURCES "mlir/lib/Conversion/${conversion}/*.cpp")
endforeach()

# These serve the gpu, nvvm and mesh dialects, or only upstream's tests.
set(LEFT_OUT_SOURCES
  mlir/lib/Dialect/LLVMIR/Transforms/OptimizeForNVVM.cpp
  mlir/lib/Dialect/Linalg/TransformOps/GPUHeuristics.cpp
  mlir/lib/Dialect/Linalg/Transforms/AllInterfaces.cpp
  mlir/lib/Dialect/Linalg/Transforms/MeshShardingInterfaceImpl.cpp
  mlir/lib/Dialect/Vector/Transforms/VectorDistribute.cpp)

# Nearly every file here includes these.
set(FULL_HEADERS
  ${COMMON_MLIR_HEADERS}
  <mlir/Dialect/Affine/IR/AffineOps.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/Pass/Pass.h>
  <mlir/Transforms/DialectConversion.h>
  <mlir/Transforms/GreedyPatternRewriteDriver.h>)

# These give a name another meaning than a neighbour does, so they join no batch.
set(COMPILED_ALONE
  mlir/lib/Conversion/LLVMCommon/PrintCallHelper.cpp
  mlir/lib/Dialect/Arith/Transforms/BufferViewFlowOpInterfaceImpl.cpp
  mlir/lib/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.cpp
  mlir/lib/Dialect/Bufferization/Transforms/BufferDeallocation.cpp
  mlir/lib/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.cpp
  mlir/lib/Dialect/Bufferization/Transforms/DropEquivalentBufferResults.cpp
  mlir/lib/Dialect/Bufferization/Transforms/OneShotModuleBufferize.cpp
  mlir/lib/Dialect/ControlFlow/Transforms/BufferizableOpInterfaceImpl.cpp
  mlir/lib/Dialect/Func/Transforms/DuplicateFunctionElimination.cpp
  mlir/lib/Dialect/Linalg/Transforms/ConvertToDestinationStyle.cpp
  mlir/lib/Dialect/Linalg/Transforms/HoistPadding.cpp
  mlir/lib/Dialect/Linalg/Transforms/Promotion.cpp
  mlir/lib/Dialect/Linalg/Transforms/Tiling.cpp
  mlir/lib/Dialect/Linalg/Transforms/WinogradConv2D.cpp
  mlir/lib/Dialect/MemRef/Transforms/EmulateWideInt.cpp
  mlir/lib/Dialect/SCF/Transforms/BufferDeallocationOpInterfaceImpl.cpp
  mlir/lib/Dialect/SCF/Transforms/ForToWhile.cpp
  mlir/lib/Dialect/SCF/Transforms/ForallToFor.cpp
  mlir/lib/Dialect/Vector/Transforms/LowerVectorContract.cpp)
