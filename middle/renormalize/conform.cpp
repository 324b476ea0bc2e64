#include "middle/renormalize/conform.h"

#include "support/bug.h"

namespace msc::renormalize {

using namespace ir;

ValueId conform(Builder& builder, ValueId value, const Type* type) {
  const Type* actual = builder.type_of(value);
  if (admits(type, actual)) return value;
  if (builder.function()[value].kind == ValueInfo::Kind::Undef) return builder.undef(type);
  if (!type->is_tensor() || !join(type, actual)) bug(actual->text() + " cannot become " + type->text());
  Values operands{value};
  for (std::size_t axis = 0; axis < type->rank(); ++axis)
    operands.push_back(type->shape[axis] == kSymbolic ? builder.dim(value, axis) : builder.index(type->shape[axis]));
  return builder.apply(Opcode::Reshape, operands);
}

Values conform(Builder& builder, Values values, std::span<const Type* const> types) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = conform(builder, values[i], types[i]);
  return values;
}

}  // namespace msc::renormalize
