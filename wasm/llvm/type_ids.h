// Comes before every C++ file. Upstream looks a type's ID up by its name on first use, so that
// shared libraries agree on it. In one binary an address will do, which is a constant: `hasTrait`
// shrinks from a call for each of an op's traits to a few comparisons.

#ifndef MLIR_LAB_LLVM_TYPE_IDS_H
#define MLIR_LAB_LLVM_TYPE_IDS_H

#include "mlir/Support/TypeID.h"

namespace mlir::detail {

template <typename T>
class TypeIDResolver<T, std::enable_if_t<!InlineTypeIDResolver::has_resolve_typeid<T>::value>> {
public:
  static TypeID resolveTypeID() { return TypeID::getFromOpaquePointer(&id); }

private:
  alignas(8) static inline char id;
};

} // namespace mlir::detail

#endif
