// Shapes and axes, as the arguments of natives give them.
#pragma once

#include "library/native/arrays/family.h"
#include "middle/specialize/trace/extents.h"

namespace msc::arrays {

using tracing::apply_broadcasting;
// The functions on these, such as `reshape` and `product`, are found by argument-dependent lookup.
using tracing::Dims;
using tracing::Int;

Dims dims_from(const Value& shape);  // An int, a sequence of them, or an integer array.

// A known axis, counted from the front.
std::size_t axis_from(const Value& axis, std::size_t rank);

}  // namespace msc::arrays
