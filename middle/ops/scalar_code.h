// One element of an elementwise primitive, as an expression over the few basic operations that a back end has to know.
// What Python and NumPy mean by `%`, `>>`, `max` or a cast is thus written once, in the `expand` of a row:
//
//   expand(Max, F16, F16)   gives   a, b = convert<f32>(operand 0), convert<f32>(operand 1)
//                                   convert<f16>(select(a != a, a, select(b < a, a, b)))
//
// A row's `eval` is written apart from its `expand`, and each back end's tests compare the two.
#pragma once

#include <memory>
#include <vector>

#include "middle/ops/primitive.h"

namespace msc::ir {

// Operands have one dtype. A 16-bit float is only selected or converted, and a bool takes no arithmetic. A shift or a
// conversion that is out of range gives a value that only a Select may read, in the arm that it does not pick.
// clang-format off
enum class Basic : std::uint8_t {
  Operand, Constant,
  Neg, Add, Sub, Mul,         // Integers wrap.
  Div, Rem,                   // As C's `/`, `%` and fmod. An integer quotient must exist and fit its dtype.
  And, Or, Xor, Shl, Shr,     // Shr extends the sign of a signed integer.
  Eq, Ne, Lt, Le,             // Only Ne holds of a NaN.
  AddFits, SubFits, MulFits,  // Whether the exact result of two int64s is one too.
  Select,                     // (condition, then, else)
  Convert,                    // As in C, but never to a bool. A 16-bit float goes to float32, and comes from a float.
  Call,                       // Of a function of the C library, in the dtype of its operands.
};
// clang-format on

// An immutable expression. One that is used twice is one node, which a back end computes once.
class Scalar {
 public:
  struct Node {
    Basic basic;
    DType dtype;
    std::vector<Scalar> operands;
    std::size_t position = 0;  // Of an Operand.
    Tensor constant;           // Of a Constant.
    std::string_view callee;   // Of a Call.
  };

  explicit Scalar(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

  const Node& operator*() const { return *node_; }
  const Node* operator->() const { return node_.get(); }
  Scalar like(double number) const;  // A constant of this dtype.

 private:
  std::shared_ptr<const Node> node_;
};

// What a row's `expand` and `precondition` see. The result of `expand` is converted to `to` afterwards.
class ScalarContext {
 public:
  Opcode code;
  DType to;
  std::vector<Scalar> operands;
  Scalar a;  // The first operand and the last, with a 16-bit float widened to float32.
  Scalar b;
};

Scalar basic(Basic operation, std::vector<Scalar> operands);
Scalar libm_call(std::string_view libm, std::vector<Scalar> operands);
Scalar convert(const Scalar& x, DType to);
inline Scalar select(const Scalar& condition, const Scalar& then, const Scalar& otherwise) {
  return basic(Basic::Select, {condition, then, otherwise});
}
inline Scalar operator-(const Scalar& x) { return basic(Basic::Neg, {x}); }
inline Scalar operator+(const Scalar& a, const Scalar& b) { return basic(Basic::Add, {a, b}); }
inline Scalar operator-(const Scalar& a, const Scalar& b) { return basic(Basic::Sub, {a, b}); }
inline Scalar operator*(const Scalar& a, const Scalar& b) { return basic(Basic::Mul, {a, b}); }
inline Scalar operator/(const Scalar& a, const Scalar& b) { return basic(Basic::Div, {a, b}); }
inline Scalar operator%(const Scalar& a, const Scalar& b) { return basic(Basic::Rem, {a, b}); }
inline Scalar operator&(const Scalar& a, const Scalar& b) { return basic(Basic::And, {a, b}); }
inline Scalar operator|(const Scalar& a, const Scalar& b) { return basic(Basic::Or, {a, b}); }
inline Scalar operator^(const Scalar& a, const Scalar& b) { return basic(Basic::Xor, {a, b}); }
inline Scalar operator<(const Scalar& a, const Scalar& b) { return basic(Basic::Lt, {a, b}); }
inline Scalar equals(const Scalar& x, double number) { return basic(Basic::Eq, {x, x.like(number)}); }
inline Scalar differs(const Scalar& x, double number) { return basic(Basic::Ne, {x, x.like(number)}); }
inline Scalar is_negative(const Scalar& x) { return x < x.like(0); }
inline Scalar is_nan(const Scalar& x) { return basic(Basic::Ne, {x, x}); }

// The `expand` of a primitive that is one basic operation.
template <Basic kOperation>
Scalar as_basic(const ScalarContext& c) {
  return basic(kOperation, {c.a, c.b});
}

// Whether `expand` takes the primitive, on operands of that dtype.
bool can_expand(Opcode code, DType dtype);

// `from` is the dtype of the last operand, and `to` that of the result. The precondition, if any, is assumed.
Scalar expand(Opcode code, DType from, DType to);

// A bool that must hold of the operands, or none if the primitive cannot trap on an element of that dtype.
std::optional<Scalar> precondition(Opcode code, DType dtype);

// The value that a reduction's combiner leaves others unchanged by.
Tensor identity_of(Opcode combiner, DType dtype);

}  // namespace msc::ir
