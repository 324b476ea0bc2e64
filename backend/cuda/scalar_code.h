// Single elements as expressions over device/scalar.cuh.
#pragma once

#include <span>
#include <string>

#include "middle/ir/ir.h"

namespace msc::cuda {

std::string_view element_type(ir::DType dtype);

// The dtype that arithmetic is done in: float32 for a 16-bit float.
ir::DType widened(ir::DType dtype);

std::string literal(const ir::Tensor& tensor, std::int64_t index);

// Whether `expression` takes this elementwise primitive.
bool has_expression(ir::Opcode code);

// `from` is the dtype of the last operand. Operands are names, literals or calls.
std::string expression(ir::Opcode code, ir::DType from, ir::DType to, std::span<const std::string> operands);

// What must hold of the operands for it not to trap; empty if nothing need.
std::string precondition(ir::Opcode code, ir::DType dtype, std::span<const std::string> operands);

// For Add, Mul, Max and Min: the function object, and the value that it leaves others unchanged by.
std::string_view fold_object(ir::Opcode code);
std::string fold_identity(ir::Opcode code, ir::DType dtype);

}  // namespace msc::cuda
