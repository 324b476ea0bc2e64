// What the files that define natives share. Private to this layer.
#pragma once

#include "library/native/arrays/family.h"

namespace msc::random {

using ir::DType;
using ir::Tensor;
using py::Value;

Value random_weights(const py::Args& args);

inline Tensor tensor_argument(const Value& value) { return arrays::array_argument(value, "_random").read()->tensor(); }

inline Value ndarray_of(Tensor tensor) {
  return arrays::make_array(arrays::Family::NumPy, tracing::data_of(std::move(tensor)));
}

inline Tensor vector_of(DType dtype, std::int64_t count) { return Tensor::uninitialized(dtype, {&count, 1}); }

}  // namespace msc::random
