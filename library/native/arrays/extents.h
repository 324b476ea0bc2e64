// Shapes and axes, as the arguments of natives give them.
#pragma once

#include "library/native/arrays/family.h"
#include "middle/specialize/trace/extents.h"

namespace msc::arrays {

using tracing::broadcast;
using tracing::broadcast_dims;
using tracing::broadcast_together;
using tracing::cast;
using tracing::dim;
using tracing::Dims;
using tracing::dims_of;
using tracing::either;
using tracing::equal;
using tracing::floor_div;
using tracing::Int;
using tracing::is_static;
using tracing::less;
using tracing::max;
using tracing::min;
using tracing::pick;
using tracing::product;
using tracing::reshape;
using tracing::same;
using tracing::transpose;
using tracing::tuple_of;
using tracing::with_dims;

Dims dims_from(const Value& shape);  // An int, a sequence of them, or an integer array.

// A known axis, counted from the front.
std::size_t axis_from(const Value& axis, std::size_t rank);

}  // namespace msc::arrays
