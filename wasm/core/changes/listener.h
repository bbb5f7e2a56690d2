// Whoever records changes as they are made.

#ifndef MLIR_LAB_CORE_CHANGES_LISTENER_H
#define MLIR_LAB_CORE_CHANGES_LISTENER_H

#include "core/boundary/types.h"

enum { NO_BENEFIT = -1 };

typedef struct Listener {
  /// A step that begins and does not end has been undone.
  void (*stepBegan)(MlirOperation root);
  void (*stepEnded)(const char *kind, MlirIdentifier name, int benefit);

  /// `op` is about to leave its place; it has come to a new one; it has changed in place.
  void (*leaving)(MlirOperation op);
  void (*arrived)(MlirOperation op);
  void (*modified)(MlirOperation op);
  /// Anything in `op` may have changed.
  void (*touched)(MlirOperation op);
  void (*replacing)(MlirOperation op, ValueList values);
  void (*erasing)(MlirOperation op);
  /// `block` is about to leave its place, has come to a new one, or has an argument of a new type.
  void (*blockChanged)(MlirBlock block);

  /// The steps since a mark can be taken back. None may follow then.
  size_t (*mark)(void);
  void (*takeBack)(size_t mark);
} Listener;

/// Null while nobody listens.
extern const Listener *listener;

#define LISTENER_HEARS(event, ...) (listener ? listener->event(__VA_ARGS__) : (void)0)

#endif
