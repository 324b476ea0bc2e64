// Lets a back end take over host operations that it computes faster than the primitives' own loops do.
#pragma once

#include "middle/ir/opcode.h"
#include "middle/tensor/tensor.h"

namespace msc::tracing {

// Is offered each operation of one operand, and declines with an empty tensor.
inline ir::Tensor (*unary_shortcut)(ir::Opcode code, const ir::Tensor& x) = nullptr;

}  // namespace msc::tracing
