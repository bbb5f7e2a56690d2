// The interfaces of a kind of type or attribute that has no C++ class. For C++ alone.

#ifndef MLIR_LAB_CAPI_INTERFACE_MAPS_H
#define MLIR_LAB_CAPI_INTERFACE_MAPS_H

#include "mlir/IR/Attributes.h"
#include "mlir/IR/Types.h"

struct InterfaceMaps;

/// Upstream attaches models only to types and attributes that have a C++ class, but opens their
/// maps of interfaces to every specialization of this template.
template <> class mlir::detail::StorageUserBase<InterfaceMaps, void, void, void> {
public:
  template <typename Abstract> static InterfaceMap &of(StringRef name, MLIRContext *context) {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): callers promise a registered name.
    return const_cast<Abstract &>(Abstract::lookup(name, context)->get()).interfaceMap;
  }
};

struct InterfaceMaps : mlir::detail::StorageUserBase<InterfaceMaps, void, void, void> {};

#endif
