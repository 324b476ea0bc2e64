// Mixed scalars: a Choice among Python's real numbers and NumPy's real scalars, as `total = 0; total += a[i]` leaves.
// A join gives them one value, Choice::common, and the operators here compute on that once, for all alternatives. The
// tag only follows the type, so it is dead code unless the program can see that.
//
//   x is Choice(%t, [0, float64 %x])       %y = mul %x, 0.5
//   y = x * 0.5                            y is Choice(%t, [float %y, float64 %y])
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

bool is_numpy_scalar_class(py::Class* cls);

// Of a Python bool, int or float, or of a real scalar of NumPy. Nothing for any other value.
std::optional<DType> scalar_dtype(const Value& value);
// Whether it is one of those, or a Choice among them.
bool is_real_scalar(const Value& value);
// A scalar of the model's type, from data of its dtype. It appends nothing.
Value scalar_like(const Value& model, const DataRef& data);

// The value of a scalar, or of whichever scalar a Choice picks. Null if there is none.
DataRef scalar_value(const Value& value, DType dtype);
// The same, but null also if it would append an operation.
DataRef ready_scalar_value(const Value& value, DType dtype);

// Real scalars and Choices among them as a vector, if one is sure to be a float64. Otherwise null.
DataRef try_stack_floats(std::span<const Value> items);

// One operand is a Choice. These give nothing where the alternatives must be told apart.
Value mixed_binary(BinaryOp op, const Value& left, const Value& right);
Value mixed_compare(CompareOp op, const Value& left, const Value& right);

}  // namespace msc::specialize
