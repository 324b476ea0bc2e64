// The code of elementwise primitives, on scalars or on vectors. It knows only the basic operations of ir::Scalar.
//
// In a register a bool is an i1, and a 16-bit float is its bits. In memory a bool is a byte.
#pragma once

#include "backend/cpu/code.h"
#include "middle/ops/scalar_code.h"

namespace msc::cpu {

Scalar register_type(ir::DType dtype);
Scalar memory_type(ir::DType dtype);
Value to_memory(Code& code, const Value& value);
Value from_memory(Code& code, const Value& value, ir::DType dtype);

Value load_element(Code& code, ir::DType dtype, const Value& data, const Value& position);
void store_element(Code& code, const Value& value, const Value& data, const Value& position);

Value element_of(const ir::Tensor& tensor, std::int64_t position);
Value zero_of(ir::DType dtype);

Value apply(Code& code, const ir::Scalar& scalar, Values operands);
inline Value fold(Code& code, ir::Opcode operation, const Value& a, const Value& b, ir::DType dtype) {
  return apply(code, ir::expand(operation, dtype, dtype), {a, b});
}
Value fold_lanes(Code& code, ir::Opcode operation, Value vector, ir::DType dtype);

}  // namespace msc::cpu
