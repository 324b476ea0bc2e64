// Tensors whose elements are made when they are first needed. Weights that are replaced before that cost nothing.
#pragma once

#include <functional>

#include "middle/tensor/tensor.h"

namespace msc::ir {

// `fill` writes the elements, and may throw OpError.
Tensor postponed(DType dtype, Shape shape, std::function<void(std::byte*)> fill);

}  // namespace msc::ir
