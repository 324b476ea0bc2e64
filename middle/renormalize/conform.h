// Fits a value to a declared type. When a pass infers a type again, it may leave an extent symbolic that the loop's
// argument or the function's result, into which the value flows, declares to be static.
#pragma once

#include <span>

#include "middle/ops/builder.h"

namespace msc::renormalize {

// The value itself if the type admits it. Otherwise it is reshaped to the extents that the type fixes.
ir::ValueId conform(ir::Builder& builder, ir::ValueId value, const ir::Type* type);
ir::Values conform(ir::Builder& builder, ir::Values values, std::span<const ir::Type* const> types);

}  // namespace msc::renormalize
