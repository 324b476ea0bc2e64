// Values with arithmetic operators, so that a rule that emits IR reads as algebra.
#pragma once

#include <span>

#include "middle/ops/builder.h"

namespace msc::ir {

// A value in a Builder, or the symbolic zero, which emits nothing: `zero * x` is zero and `zero + x` is x.
class Term {
 public:
  Term() = default;  // Zero.
  Term(Builder& builder, ValueId value) : builder_(&builder), value_(value) {}

  explicit operator bool() const { return builder_ != nullptr; }  // False for zero, which has none of the below.
  ValueId value() const { return value_; }
  Builder& builder() const { return *builder_; }
  const Type* type() const { return builder_->type_of(value_); }
  DType dtype() const { return type()->dtype; }
  std::size_t rank() const { return type()->rank(); }
  Values extents() const { return builder_->dims(value_); }

  // This dtype and shape, filled with a number.
  Term like(double number) const;

 private:
  Builder* builder_ = nullptr;
  ValueId value_{};
};

// Applies a primitive to tensors, none of them zero, followed by `rest`: its starts and extents.
Term emit(Opcode code, std::initializer_list<Term> tensors, std::span<const ValueId> rest = {},
          const Attributes& attributes = {});

// Applies a primitive that is linear in its one tensor, so zero gives zero.
Term emit_linear(Opcode code, Term x, std::span<const ValueId> rest = {}, const Attributes& attributes = {});

Term filled(Builder& builder, DType dtype, double number, std::span<const ValueId> extents);

Term operator-(Term x);
Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);  // The divisor is not zero.
Term operator*(double a, Term b);
inline Term operator+(double a, Term b) { return b.like(a) + b; }
inline Term operator+(Term a, double b) { return a + a.like(b); }
inline Term operator-(double a, Term b) { return b.like(a) - b; }
inline Term operator-(Term a, double b) { return a - a.like(b); }
inline Term operator/(double a, Term b) { return b.like(a) / b; }

Term mul0(Term t, Term c);
Term select(Term condition, Term then, Term otherwise);  // Either arm may be zero, or both.
Term cast(Term x, DType dtype);
Term matmul(Term a, Term b);

}  // namespace msc::ir
