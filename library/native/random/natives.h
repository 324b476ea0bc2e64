// What the files that define natives share. Private to this layer.
#pragma once

#include "library/native/arrays/family.h"

namespace msc::random {

using ir::DType;
using ir::Tensor;
using py::Value;

Value random_weights(const py::Args& args);

}  // namespace msc::random
