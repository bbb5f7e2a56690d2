// Going through a pipeline's text. Upstream keeps its own parse private, and judges the syntax.

#ifndef MLIR_LAB_CORE_DRIVERS_PIPELINE_ELEMENTS_H
#define MLIR_LAB_CORE_DRIVERS_PIPELINE_ELEMENTS_H

#include "core/support/text.h"

/// A pass, which may have options, or the anchor of a nested part.
typedef struct Element {
  MlirStringRef name;
  /// With the name and the braces.
  MlirStringRef withOptions;
  bool isAnchor;
  size_t column;
  /// How many nested parts end just before it.
  size_t closed;
} Element;

/// Reads the element from `*at` on, and moves that past it. Returns false at the end.
bool nextElement(MlirStringRef text, size_t *at, Element *element);

MlirLocation placeInPipeline(size_t column);

#endif
