// The code of elementwise primitives, on scalars or on vectors. It computes what middle/tensor/scalar.h does.
//
// In a register a bool is an i1, and a 16-bit float is its bits. In memory a bool is a byte.
#pragma once

#include "backend/cpu/code.h"
#include "middle/ir/opcode.h"
#include "middle/tensor/tensor.h"

namespace msc::cpu {

Scalar register_type(ir::DType dtype);
Scalar memory_type(ir::DType dtype);
Value to_memory(Code& code, const Value& value);
Value from_memory(Code& code, const Value& value, ir::DType dtype);

Value load_element(Code& code, ir::DType dtype, const Value& data, const Value& position);
void store_element(Code& code, const Value& value, const Value& data, const Value& position);

Value element_of(const ir::Tensor& tensor, std::int64_t position);
Value zero_of(ir::DType dtype);
ir::Tensor identity_of(ir::Opcode fold, ir::DType dtype);

// `from` is the dtype of the last operand. Integer divisors are not zero, and exact arithmetic wraps.
Value apply(Code& code, ir::Opcode operation, Values operands, ir::DType from, ir::DType to);
inline Value fold(Code& code, ir::Opcode operation, const Value& a, const Value& b, ir::DType dtype) {
  return apply(code, operation, {a, b}, dtype, dtype);
}
Value fold_lanes(Code& code, ir::Opcode operation, Value vector, ir::DType dtype);

}  // namespace msc::cpu
