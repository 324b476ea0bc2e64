#include "middle/fuse/shape_checks.h"

#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

using ir::Opcode;
using Kind = ShapeCheck::Kind;

bool is_proven(const ShapeCheck& shape_check, const Sizes& sizes) {
  const auto left = sizes.known(shape_check.left), right = sizes.known(shape_check.right);
  switch (shape_check.kind) {
    case Kind::Equal: return shape_check.left == shape_check.right;
    case Kind::Stretches: return shape_check.left == shape_check.right || shape_check.left == kOne;
    case Kind::AtMost:
      return left && (right ? *left <= *right : *left <= 0 && sizes[shape_check.right].kind == Size::Kind::Extent);
    case Kind::Window: {
      if (shape_check.left == kZero && shape_check.step == 1 && shape_check.right == shape_check.limit) return true;
      const auto limit = sizes.known(shape_check.limit);
      if (right == 0) return true;
      if (!left || !right || !limit || *left < 0 || *left >= *limit || *right < 0) return false;
      return *right - 1 <= (shape_check.step > 0 ? *limit - 1 - *left : -*left) / shape_check.step;
    }
  }
  return false;
}

}  // namespace

void append_shape_checks(const ir::Function& function, ir::OpId id, Sizes& sizes,
                         std::vector<ShapeCheck>& shape_checks) {
  const ir::Op& op = function[id];
  const std::vector<std::int64_t>& ints = op.attributes.ints;
  const SizeIds& from = sizes.shape(op.operands[0]);
  const SizeIds& to = sizes.shape(op.results[0]);
  const auto require = [&](Kind kind, SizeId left, SizeId right, SizeId limit = kZero, std::int64_t step = 0) {
    const ShapeCheck shape_check{kind, id, left, right, limit, step};
    if (!is_proven(shape_check, sizes)) shape_checks.push_back(shape_check);
  };

  if (ir::primitive(op.code).is(ir::kElementwise)) {
    for (const ir::ValueId operand : op.operands)
      for (std::size_t axis = 0; axis < to.size(); ++axis) require(Kind::Equal, sizes.shape(operand)[axis], to[axis]);
    return;
  }
  switch (op.code) {
    case Opcode::Iota: require(Kind::AtMost, kZero, to[0]); break;
    case Opcode::Broadcast:
      for (std::size_t axis = 0; axis < to.size(); ++axis) {
        if (from.empty() || from[axis] != to[axis]) require(Kind::AtMost, kZero, to[axis]);
        if (!from.empty()) require(Kind::Stretches, from[axis], to[axis]);
      }
      break;
    case Opcode::Reshape:
      if (sizes.refine(from, to)) break;
      for (const SizeId extent : to) require(Kind::AtMost, kZero, extent);
      require(Kind::Equal, sizes.product(from), sizes.product(to));
      break;
    case Opcode::Slice:
    case Opcode::Update:
    case Opcode::AddAt: {
      const bool reads = op.code == Opcode::Slice;
      const SizeIds& window = reads ? to : sizes.shape(op.operands[1]);
      for (std::size_t axis = 0; axis < from.size(); ++axis)
        require(Kind::Window, sizes.scalar(op.operands[axis + (reads ? 1 : 2)]), window[axis], from[axis], ints[axis]);
      break;
    }
    case Opcode::ReduceMax:
    case Opcode::ReduceMin:
      for (const std::int64_t axis : ints) require(Kind::AtMost, kOne, from[axis]);
      break;
    case Opcode::MatMul: {
      const SizeIds& other = sizes.shape(op.operands[1]);
      for (std::size_t axis = 0; axis + 2 < from.size(); ++axis) require(Kind::Equal, from[axis], other[axis]);
      require(Kind::Equal, from.back(), other[other.size() - 2]);
      break;
    }
    case Opcode::Unfold: require(Kind::AtMost, sizes.constant((ints[1] - 1) * ints[3] + 1), from[ints[0]]); break;
    case Opcode::Fold: {
      const std::int64_t size = function.type_of(op.operands[0])->shape[ints[0]];
      require(Kind::AtMost, sizes.constant((size - 1) * ints[2] + 1), to[ints[0]]);
      require(Kind::Equal, sizes.window_count(to[ints[0]], size, ints[1], ints[2]), from[ints[0] + 1]);
      break;
    }
    default: break;
  }
}

}  // namespace msc::fuse
