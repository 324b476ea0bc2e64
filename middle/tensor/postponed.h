// Tensors whose elements are made when they are first needed. Weights that are replaced before that cost nothing.
#pragma once

#include <functional>

#include "middle/tensor/tensor.h"

namespace msc::ir {

// `fill` writes the elements, and may throw OpError.
Tensor postponed(DType dtype, Shape shape, std::function<void(std::byte*)> fill);

// A `fill` that copies a box out of another tensor. A kernel can read the box where it lies instead.
struct Window {
  Tensor base;
  Extents starts;
  Extents extents;

  void operator()(std::byte* out) const;
};

// Null unless the tensor is all of a Window, in its shape, and has not been filled.
const Window* unread_window(const Tensor& tensor);

}  // namespace msc::ir
