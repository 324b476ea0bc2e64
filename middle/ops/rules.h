// What a primitive's jvp, transpose and batch rules see. Rules emit ordinary primitives, so they compose to any order.
#pragma once

#include <span>

#include "middle/ops/term.h"

namespace msc::ir {

// A jvp rule returns the result's tangent, which may be zero. It runs only if some operand's tangent is not zero.
//
//   .jvp = [](const JvpContext& c) { return c.dx(0) * c.x(1) + c.x(0) * c.dx(1); }
//
// The answer must be linear in the tangents, and they may pass only through primitives that have a transpose rule.
// A tangent has its value's type. A kLinear primitive needs no rule: it is applied to the tangents, with zeros
// made real. High orders stay small when a rule is written in terms of `y` and products are binary.
class JvpContext {
 public:
  Builder& builder;
  Opcode code;
  const Attributes& attributes;
  std::span<const ValueId> operands;
  std::span<const Term> tangents;  // One for each operand.
  Term y;                          // The result.

  Term x(std::size_t i = 0) const { return {builder, operands[i]}; }
  Term dx(std::size_t i = 0) const { return tangents[i]; }
  Term dense_dx(std::size_t i) const { return tangents[i] ? tangents[i] : x(i).like(0); }
};

// A transpose rule sends the result's cotangent, which is not zero, to the operands in which the operation is linear.
//
//   .transpose = [](TransposeContext& c) { c.is_linear(0) ? c.add(0, c.dy * c.x(1)) : c.add(1, c.x(0) * c.dy); }
//
// In a jointly linear primitive, a data operand that is not linear is made of zeros.
class TransposeContext {
 public:
  TransposeContext(Builder& builder, const Op& op, Term dy)
      : builder(builder), attributes(op.attributes), operand_count(op.operands.size()), dy(dy) {}
  virtual ~TransposeContext() = default;

  Builder& builder;
  const Attributes& attributes;
  const std::size_t operand_count;
  const Term dy;

  virtual bool is_linear(std::size_t i) const = 0;
  virtual const Type* type(std::size_t i) const = 0;

  // These read the forward sweep, so they may cost tape. Ask only for what is needed.
  virtual Term x(std::size_t i) = 0;  // Of an operand that is not linear.
  virtual Values extents(std::size_t i) = 0;
  Values rest(std::size_t first, std::size_t count) {  // Consecutive operands: starts or extents.
    Values values;
    for (std::size_t i = first; i < first + count; ++i) values.push_back(x(i).value());
    return values;
  }

  // Adds to an operand's cotangent. Does nothing if the operand is not linear.
  virtual void add(std::size_t i, Term cotangent) = 0;

  // To add to a part of a linear operand's cotangent in place:
  //   c.set_accumulator(0, emit(Opcode::ScatterAdd, {c.accumulator(0), c.x(1), c.dy}));
  virtual Term accumulator(std::size_t i) = 0;  // The sum so far, with zeros made real.
  virtual void set_accumulator(std::size_t i, Term sum) = 0;
};

// A batch rule applies the operation to every lane at once, and returns the result with the lanes on a new axis 0.
// It runs only if some operand is batched and no extent is. A primitive that is elementwise, or works along axes,
// needs no rule. Where there is none, or it returns zero, vmap loops over the lanes.
class BatchContext {
 public:
  Builder& builder;
  Opcode code;
  const Attributes& attributes;
  std::span<const ValueId> operands;  // A batched one has its lanes on a new axis 0.
  const std::vector<bool>& batched;
  ValueId lanes;  // An int64 scalar.

  Term x(std::size_t i = 0) const { return {builder, operands[i]}; }
  Term per_lane(std::size_t i) const;  // The operand, broadcast over the lanes unless it is batched.
};

// Whether a tensor primitive's derivative can depend on an operand's tangent. Indices, extents and bools have none.
bool passes_tangent(const Function& function, const Op& op, std::size_t operand);

// Run a primitive's rule, or the one that its traits imply.
Term apply_jvp(const JvpContext& context);
Term apply_batch(const BatchContext& context);

// `x` repeated along a new axis 0.
Term repeat_over_lanes(Term x, ValueId lanes);

}  // namespace msc::ir
