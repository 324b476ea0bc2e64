// Single elements as expressions over device/scalar.cuh.
#pragma once

#include <span>
#include <string>

#include "middle/ops/scalar_code.h"

namespace msc::cuda {

std::string_view element_type(ir::DType dtype);

// The dtype that arithmetic is done in: float32 for a 16-bit float.
ir::DType widened(ir::DType dtype);

std::string literal(const ir::Tensor& tensor, std::int64_t index);

// Operands are names, literals or calls.
std::string expression(const ir::Scalar& scalar, std::span<const std::string> operands);

// A reduction's combiner as a function object on the widened dtype, and the value that it leaves others unchanged by.
std::string fold_object(ir::Opcode combiner, ir::DType dtype);
inline std::string fold_identity(ir::Opcode combiner, ir::DType dtype) {
  return literal(ir::identity_of(combiner, dtype), 0);
}

}  // namespace msc::cuda
