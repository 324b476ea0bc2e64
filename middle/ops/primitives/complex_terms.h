// The algebra of matrix_terms.h on complex matrices, as pairs of real terms. An imaginary part that is zero emits
// nothing, so one rule serves real and complex operands. Private to this layer.
#pragma once

#include "middle/ops/primitives/matrix_terms.h"

namespace msc::ir {

struct ComplexTerm {
  Term real;
  Term imaginary;

  explicit operator bool() const { return real || imaginary; }
  Term either() const { return real ? real : imaginary; }  // For its shape.

  // Applies a function that is linear over the reals.
  ComplexTerm each(FunctionRef<Term(Term)> linear) const {
    return {real ? linear(real) : real, imaginary ? linear(imaginary) : imaginary};
  }
};

inline ComplexTerm operator+(const ComplexTerm& a, const ComplexTerm& b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}
inline ComplexTerm operator-(const ComplexTerm& a, const ComplexTerm& b) {
  return {a.real - b.real, a.imaginary - b.imaginary};
}
inline ComplexTerm operator*(double a, const ComplexTerm& b) { return {a * b.real, a * b.imaginary}; }

inline ComplexTerm multiplied(Term (*product)(Term, Term), const ComplexTerm& a, const ComplexTerm& b) {
  return ComplexTerm{product(a.real, b.real), product(a.real, b.imaginary)} +
         ComplexTerm{-product(a.imaginary, b.imaginary), product(a.imaginary, b.real)};
}
inline ComplexTerm matmul(const ComplexTerm& a, const ComplexTerm& b) { return multiplied(matmul, a, b); }
inline ComplexTerm mul0(const ComplexTerm& t, const ComplexTerm& c) { return multiplied(mul0, t, c); }

inline ComplexTerm transposed(const ComplexTerm& x) { return {transposed(x.real), transposed(x.imaginary)}; }
inline ComplexTerm adjoint(const ComplexTerm& x) { return {transposed(x.real), -transposed(x.imaginary)}; }
inline ComplexTerm hermitian(const ComplexTerm& x) { return 0.5 * (x + adjoint(x)); }
inline ComplexTerm masked(Term is_kept, const ComplexTerm& x) {
  return {select(is_kept, x.real, {}), select(is_kept, x.imaginary, {})};
}
inline ComplexTerm rows_of(const ComplexTerm& x, ValueId start, ValueId count) {
  return x.each([&](Term part) { return rows_of(part, start, count); });
}

// Both parts, with one that is zero made real.
inline ComplexTerm dense(const ComplexTerm& x) {
  return {x.real ? x.real : x.imaginary.like(0), x.imaginary ? x.imaginary : x.real.like(0)};
}

// A result of `rows` rows, which those of its imaginary part follow if it is complex; and the inverse of that.
inline ComplexTerm unstacked(Term x, ValueId rows, bool is_complex) {
  return is_complex ? ComplexTerm{rows_of(x, x.builder().index(0), rows), rows_of(x, rows, rows)} : ComplexTerm{x, {}};
}
inline Term stacked(const ComplexTerm& x, bool is_complex) {
  if (!is_complex) return x.real;
  const ComplexTerm parts = dense(x);
  return stack_rows({parts.real, parts.imaginary});
}

inline ComplexTerm stack_rows(const ComplexTerm& top, const ComplexTerm& bottom) {
  if (!top.imaginary && !bottom.imaginary) return {stack_rows({top.real, bottom.real}), {}};
  const ComplexTerm a = dense(top);
  const ComplexTerm b = dense(bottom);
  return {stack_rows({a.real, b.real}), stack_rows({a.imaginary, b.imaginary})};
}

inline ComplexTerm solved(ComplexTerm a, const ComplexTerm& b, Structure structure = Structure::General) {
  if (!a.imaginary) return b.each([&](Term part) { return solved(a.real, part, structure); });
  if (structure != Structure::General) a = masked(triangle(structure, a.real), a);
  const Term blocks = emit(Opcode::Concat, {stacked(a, true), stack_rows({-a.imaginary, a.real})}, {},
                           {.ints = {row_axis(a.real) + 1}});
  return unstacked(solved(blocks, stacked(b, true)), column_count(a.real), true);
}

// Term `i` of `count`, whose imaginary parts may follow them: operands, or their tangents.
inline ComplexTerm operand(const JvpContext& c, std::size_t i = 0, std::size_t count = 1) {
  return {c.x(i), c.operands.size() > count ? c.x(count + i) : Term()};
}
inline ComplexTerm tangent(const JvpContext& c, std::size_t i = 0, std::size_t count = 1) {
  return {c.dx(i), c.operands.size() > count ? c.dx(count + i) : Term()};
}

}  // namespace msc::ir
