#include "middle/fuse/sizes.h"

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {

using ir::Opcode;

SizeIds without_units(SizeIds shape) {
  std::erase(shape, kOne);
  return shape;
}

Sizes::Sizes(const ir::Function& function) : function_(function) {
  constant(0);
  constant(1);
  trace(function.body);
}

SizeId Sizes::intern(const Size& size) {
  const auto [entry, added] = ids_.try_emplace(size, static_cast<SizeId>(sizes_.size()));
  if (added) sizes_.push_back(size);
  return entry->second;
}

std::optional<std::int64_t> Sizes::known(SizeId id) const {
  const Size& size = (*this)[id];
  return size.kind == Size::Kind::Constant ? std::optional(size.number) : std::nullopt;
}

SizeId Sizes::constant(std::int64_t number) { return intern({.kind = Size::Kind::Constant, .number = number}); }

SizeId Sizes::add(SizeId left, SizeId right) {
  if (left == kZero) return right;
  if (right == kZero) return left;
  const auto a = known(left), b = known(right);
  if (a && b) return constant(static_cast<std::int64_t>(static_cast<std::uint64_t>(*a) + *b));
  return intern({.kind = Size::Kind::Add, .left = std::min(left, right), .right = std::max(left, right)});
}

// A product keeps its constant factor outermost and on the right, so that (n * 4) * m is (n * m) * 4.
SizeId Sizes::mul(SizeId left, SizeId right) {
  std::uint64_t factor = 1;
  const auto strip = [&](SizeId id) {
    const Size size = (*this)[id];
    const bool scaled = size.kind == Size::Kind::Mul && known(size.right);
    if (!scaled && size.kind != Size::Kind::Constant) return id;
    factor *= scaled ? *known(size.right) : size.number;
    return scaled ? size.left : kOne;
  };
  if (left == kZero || right == kOne) return left;
  if (right == kZero || left == kOne) return right;
  left = strip(left);
  right = strip(right);
  if (left > right) std::swap(left, right);
  const SizeId symbolic = left == kOne ? right : intern({.kind = Size::Kind::Mul, .left = left, .right = right});
  const SizeId scale = constant(static_cast<std::int64_t>(factor));
  if (symbolic == kOne) return scale;
  return scale == kOne ? symbolic : intern({.kind = Size::Kind::Mul, .left = symbolic, .right = scale});
}

SizeId Sizes::div(SizeId left, std::int64_t divisor) {
  if (const auto number = known(left)) return constant(*number / divisor);
  return divisor == 1 ? left : intern({.kind = Size::Kind::Div, .left = left, .right = constant(divisor)});
}

SizeId Sizes::moves(SizeId extent) {
  if (known(extent)) return extent == kOne ? kZero : kOne;
  return intern({.kind = Size::Kind::Moves, .left = extent});
}

SizeId Sizes::product(std::span<const SizeId> factors) {
  SizeId result = kOne;
  for (std::size_t i = factors.size(); i-- > 0;) result = mul(result, factors[i]);
  return result;
}

SizeIds Sizes::dense_strides(std::span<const SizeId> extents) {
  SizeIds strides(extents.size(), kOne);
  for (std::size_t i = extents.size(); i-- > 1;) strides[i - 1] = mul(strides[i], extents[i]);
  return strides;
}

std::optional<SizeIds> Sizes::refine(const SizeIds& a, const SizeIds& b) {
  SizeIds rest = without_units(a), other = without_units(b), axes;
  while (!rest.empty() && !other.empty()) {
    if (rest.back() == other.back()) {
      other.pop_back();
    } else {
      const std::int64_t x = known(rest.back()).value_or(0), y = known(other.back()).value_or(0);
      const auto [small, large] = std::minmax(x, y);
      if (small <= 0 || large % small != 0) return std::nullopt;
      if (x > y) std::swap(rest, other);
      other.back() = constant(large / small);
    }
    axes.insert(axes.begin(), rest.back());
    rest.pop_back();
  }
  return rest.empty() && other.empty() ? std::optional(axes) : std::nullopt;
}

bool Sizes::only_splits(const SizeIds& from, const SizeIds& to) { return refine(from, to) == without_units(to); }

SizeId Sizes::window_count(SizeId extent, std::int64_t size, std::int64_t step, std::int64_t dilation) {
  return add(div(add(extent, constant(-(size - 1) * dilation - 1)), step), kOne);
}

SizeId Sizes::scalar(ir::ValueId value) {
  const ir::ValueInfo& info = function_[value];
  if (info.kind == ir::ValueInfo::Kind::Constant) return constant(info.constant.int_at(0));
  if (info.kind == ir::ValueInfo::Kind::Undef) return kZero;
  if (const ir::Op* dim = ir::producer(function_, value, Opcode::Dim))
    return shape(dim->operands[0])[dim->attributes.ints[0]];
  return intern({.kind = Size::Kind::Scalar, .value = value});
}

const SizeIds& Sizes::shape(ir::ValueId tensor) {
  if (const auto found = shapes_.find(tensor); found != shapes_.end()) return found->second;
  const ir::Op* op = ir::producer(function_, tensor);
  SizeIds extents;
  for (const std::int64_t extent : function_.type_of(tensor)->shape) {
    const std::size_t axis = extents.size();
    const Size own{.kind = Size::Kind::Extent, .number = static_cast<std::int64_t>(axis), .value = tensor};
    if (extent != ir::kSymbolic) {
      extents.push_back(constant(extent));
    } else {
      const std::optional<SizeId> traced = op ? trace_extent(*op, tensor, axis) : std::nullopt;
      extents.push_back(traced ? *traced : intern(own));
    }
  }
  return shapes_[tensor] = std::move(extents);
}

// In program order, so that `shape` never recurses far.
void Sizes::trace(const ir::Region& region) {
  for (const ir::OpId id : region.ops) {
    const ir::Op& op = function_[id];
    for (const ir::Region& inner : op.regions) trace(inner);
    for (const ir::ValueId result : op.results) {
      const ir::Type* type = function_.type_of(result);
      if (type->is_tensor() && !type->is_static()) shape(result);
    }
  }
}

std::optional<SizeId> Sizes::trace_extent(const ir::Op& op, ir::ValueId result, std::size_t axis) {
  const ir::Values& operands = op.operands;
  const std::vector<std::int64_t>& ints = op.attributes.ints;
  const std::size_t rank = function_.type_of(result)->rank();
  const auto along = [&] { return static_cast<std::size_t>(ints[0]); };
  if (ir::primitive(op.code).is(ir::kElementwise)) return shape(operands[0])[axis];
  switch (op.code) {
    case Opcode::Iota:
    case Opcode::Broadcast:
    case Opcode::SumTo:
    case Opcode::Reshape:
    case Opcode::Slice:
    case Opcode::RandomBits: return scalar(operands[operands.size() - rank + axis]);
    case Opcode::Transpose: return shape(operands[0])[ints[axis]];
    case Opcode::Update:
    case Opcode::AddAt:
    case Opcode::Scatter:
    case Opcode::ScatterAdd:
    case Opcode::Sum:
    case Opcode::Prod:
    case Opcode::ReduceMax:
    case Opcode::ReduceMin:
    case Opcode::ArgMax:
    case Opcode::ArgMin:
    case Opcode::CumSum:
    case Opcode::CumProd:
    case Opcode::ArgSort: return shape(operands[0])[axis];
    case Opcode::MatMul: return shape(operands[axis + 1 == rank ? 1 : 0])[axis];
    case Opcode::Concat: return axis == along() ? std::nullopt : std::optional(shape(operands[0])[axis]);
    case Opcode::Gather: {
      const SizeIds& index = shape(operands[1]);
      return axis < index.size() ? index[axis] : shape(operands[0])[axis - index.size() + 1];
    }
    case Opcode::Unfold: {
      const SizeId extent = shape(operands[0])[axis > along() ? axis - 1 : axis];
      return axis == along() + 1 ? window_count(extent, ints[1], ints[2], ints[3]) : extent;
    }
    case Opcode::Fold:
      return axis == along() ? scalar(operands[1]) : shape(operands[0])[axis > along() ? axis + 1 : axis];
    case Opcode::Kernel:
      return shape(op.regions[0].yields[std::ranges::find(op.results, result) - op.results.begin()])[axis];
    default: return std::nullopt;
  }
}

}  // namespace msc::fuse
