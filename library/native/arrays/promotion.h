// The operands of an array operation, and the dtype in which they meet: by MindSpore's rules, or by NumPy 1.26's.
#pragma once

#include "library/native/arrays/family.h"

namespace msc::arrays {

using ir::kDTypeCount;

// From its code, which is the position in DType. Raises ValueError for any other number.
DType dtype_from(const Value& code);

// The Python bool, int, float or complex that a value is, subclasses or stands for. It may be Unknown, or a big int.
// Unbound for anything else.
Value as_number(const Value& value);

// bool, int64, float64 or complex128. A big int is a uint64 if it fits, and else a float64.
DType dtype_of_number(const Value& number);

DataRef number_data(const Value& number, DType dtype);

// An array's data, or a Python number, which is weak: it takes the dtype of the arrays that it meets.
struct Operand {
  DataRef data;
  Value number;

  DataRef as(DType dtype) const;
};

// The family in which these values meet: that of the first array, unless it gives way to a Tensor.
Family common_family(std::span<const Value> values);

// Empty if the value is neither an array, a number, nor a sequence of them.
std::optional<Operand> operand_from(const Value& value, Family family);

DType promote(DType a, DType b, Family family);
DType common_dtype(std::span<const Operand> operands, Family family);

// A copy of a number, an array or nested sequences, as `array` makes it. Defined in construction.cpp.
DataRef data_from(const Value& value, Family family, std::optional<DType> dtype = {});

}  // namespace msc::arrays
