// The algebra of Terms, in which zero is symbolic.
#include "middle/ops/term.h"

namespace msc::ir {

Term Term::like(double number) const { return filled(*builder_, dtype(), number, extents()); }

Term emit(Opcode code, std::initializer_list<Term> tensors, std::span<const ValueId> rest,
          const Attributes& attributes) {
  Values operands;
  operands.reserve(tensors.size() + rest.size());
  for (const Term& tensor : tensors) operands.push_back(tensor.value());
  operands.insert(operands.end(), rest.begin(), rest.end());
  Builder& builder = tensors.begin()->builder();
  return {builder, builder.apply(code, operands, attributes)};
}

Term emit_linear(Opcode code, Term x, std::span<const ValueId> rest, const Attributes& attributes) {
  return x ? emit(code, {x}, rest, attributes) : x;
}

Term filled(Builder& builder, DType dtype, double number, std::span<const ValueId> extents) {
  const Term scalar(builder, builder.constant(Tensor::of_float(dtype, number)));
  return extents.empty() ? scalar : emit(Opcode::Broadcast, {scalar}, extents);
}

Term operator-(Term x) { return emit_linear(Opcode::Neg, x); }
Term operator+(Term a, Term b) { return !a ? b : !b ? a : emit(Opcode::Add, {a, b}); }
Term operator-(Term a, Term b) { return !a ? -b : !b ? a : emit(Opcode::Sub, {a, b}); }
Term operator*(Term a, Term b) { return a && b ? emit(Opcode::Mul, {a, b}) : Term(); }
Term operator/(Term a, Term b) { return a ? emit(Opcode::Div, {a, b}) : a; }
Term operator*(double a, Term b) { return b ? b.like(a) * b : b; }

Term mul0(Term t, Term c) { return t && c ? emit(Opcode::Mul0, {t, c}) : Term(); }

Term select(Term condition, Term then, Term otherwise) {
  if (!then && !otherwise) return {};
  if (!then) then = otherwise.like(0);
  if (!otherwise) otherwise = then.like(0);
  return emit(Opcode::Select, {condition, then, otherwise});
}

Term cast(Term x, DType dtype) { return !x || x.dtype() == dtype ? x : emit(Opcode::Cast, {x}, {}, {.dtype = dtype}); }

Term matmul(Term a, Term b) { return a && b ? emit(Opcode::MatMul, {a, b}) : Term(); }

}  // namespace msc::ir
