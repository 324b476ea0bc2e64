// The primitives that read or change a tensor's shape, or make a tensor from one.
#include <algorithm>
#include <numeric>

#include "middle/ops/rows.h"
#include "middle/tensor/scalar.h"
#include "middle/tensor/strided.h"

namespace msc::ir {
namespace {

using enum Opcode;

std::span<const ValueId> extents_of(const Application& a) { return a.operands.subspan(1); }
std::span<const ValueId> extents_of(const Op& op) { return std::span(op.operands).subspan(1); }
Values batched_extents(const BatchContext& c) { return prepend(c.lanes, c.operands.subspan(1)); }

bool has_extents(Builder& b, ValueId x, std::span<const ValueId> extents) {
  return b.type_of(x)->rank() == extents.size() && std::ranges::equal(b.dims(x), extents);
}

bool stretches(Shape from, Shape to) {
  if (from.empty()) return true;
  return std::ranges::equal(from, to, [](std::int64_t a, std::int64_t b) { return a == 1 || unify(a, b); });
}

constexpr Primitive kDim{
    .code = Dim,
    .name = "dim",
    .traits = kNoTangent | kRecomputable,
    .signature = {1, Rest::None, Attribute::Int},
    .on_complex = OnComplex::Whole,
    .type =
        [](Opcode code, Operands x, const Attributes& attributes) {
          checked_axis(code, attributes.axis(), x[0].shape.size());
          return Form{DType::I64};
        },
    .eval = [](Opcode, Tensors x, const Attributes& attributes,
               const Form&) { return Tensor::of_int(DType::I64, x[0].shape()[attributes.axis()]); },
    .batch =
        [](const BatchContext& c) {
          return repeat_over_lanes({c.builder, c.builder.dim(c.operands[0], c.attributes.axis() + 1)}, c.lanes);
        },
};

constexpr Primitive kIota{
    .code = Iota,
    .name = "iota",
    .traits = kMayTrap | kNoTangent | kRecomputable,
    .signature = {0, Rest::Extent},
    .role = Role::View,
    .type = [](Opcode, Operands x, const Attributes&) { return Form{DType::I64, shape_from(x)}; },
    .eval =
        [](Opcode, Tensors, const Attributes&, const Form& result) {
          Tensor output = Tensor::uninitialized(result.dtype, result.shape);
          auto* data = output.mutable_data<std::int64_t>();
          std::iota(data, data + output.count(), std::int64_t{0});
          return output;
        },
    .extent = extent_from_operands,
};

constexpr Primitive kRandomBits{
    .code = RandomBits,
    .name = "random_bits",
    .traits = kMayTrap | kNoTangent | kRecomputable,
    .signature = {1, Rest::Extents},
    .type =
        [](Opcode, Operands x, const Attributes&) {
          if (x[0].dtype != DType::U64) fail("TypeError", "a random key must be a uint64");
          if (x[0].shape.size() + x.size() - 1 > kMaxRank) fail("ValueError", "an array has at most {} axes", kMaxRank);
          Extents shape(x[0].shape);
          for (const std::int64_t extent : shape_from(x.subspan(1))) shape.push_back(extent);
          return Form{DType::U64, shape};
        },
    .eval =
        [](Opcode, Tensors x, const Attributes&, const Form& result) {
          Tensor output = Tensor::uninitialized(result.dtype, result.shape);
          const std::int64_t count = count_of(Shape(result.shape).subspan(x[0].rank()));
          auto* bits = output.mutable_data<std::uint64_t>();
          for (const std::uint64_t key : std::span(x[0].data<std::uint64_t>(), x[0].count()))
            for (std::int64_t position = 0; position < count; ++position) *bits++ = scalar::random_bits(key, position);
          return output;
        },
    .extent =
        [](const Function& f, const Op& op, std::size_t axis) {
          const bool is_keys = axis < f.type_of(op.operands[0])->rank();
          return is_keys ? extent_of(op.operands[0], axis) : extent_from_operands(f, op, axis);
        },
    .batch = [](const BatchContext& c) { return Term(c.builder, c.builder.apply(RandomBits, c.operands)); },
};

Tensor eval_broadcast(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  if (x[0].count() == 1 ? count_of(result.shape) == 1 : std::ranges::equal(x[0].shape(), result.shape))
    return x[0].reshaped(result.shape);
  // Zeroed pages cost nothing until they are touched.
  const auto is_zero = [](std::byte each) { return each == std::byte{}; };
  if (x[0].count() == 1 && std::ranges::all_of(std::span(x[0].data(), x[0].bytes()), is_zero))
    return Tensor::zeros(result.dtype, result.shape);
  const View dense = View::dense(x[0].shape());
  View view;
  for (std::size_t axis = 0; axis < result.shape.size(); ++axis)
    view.strides.push_back(x[0].rank() == 0 || x[0].shape()[axis] == 1 ? 0 : dense.strides[axis]);
  return read_view(x[0], view, result.shape);
}

Rewritten rewrite_broadcast(Builder& b, const Application& a) {
  const ValueId x = a.operands[0];
  const std::span<const ValueId> extents = extents_of(a);
  if (has_extents(b, x, extents)) return x;
  if (b.type_of(x)->rank() == 0) return {};
  // The step between can go only if it is certain to fit.
  const auto fits = [&](ValueId from, ValueId to) { return from == to || b.known_int(from) == 1; };
  if (!std::ranges::equal(b.dims(x), extents, fits)) return {};
  if (const std::optional<ValueId> scalar = b.splat(x)) return apply_to(b, Broadcast, *scalar, extents);
  if (const Op* inner = producer(b.function(), x, Broadcast))
    return apply_to(b, Broadcast, inner->operands[0], extents);
  return {};
}

constexpr Primitive kBroadcast{
    .code = Broadcast,
    .name = "broadcast",
    .traits = kLinear | kMayTrap | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::Extents},
    .on_complex = OnComplex::Whole,
    .role = Role::View,
    .type =
        [](Opcode, Operands x, const Attributes&) {
          const Extents shape = shape_from(x.subspan(1));
          if (!stretches(x[0].shape, shape))
            fail("ValueError", "operands could not be broadcast together with shapes {} {}", shape_text(x[0].shape),
                 shape_text(shape));
          return Form{x[0].dtype, shape};
        },
    .eval = eval_broadcast,
    .extent = extent_from_operands,
    .rewrite = rewrite_broadcast,
    .transpose = [](TransposeContext& c) { c.add(0, emit(SumTo, {c.dy}, c.extents(0))); },
    .batch =
        [](const BatchContext& c) {
          const Values ones(c.operands.size() - 1, c.builder.index(1));
          return broadcast(c.x().rank() == 1 ? reshape(c.x(), prepend(c.lanes, ones)) : c.x(), batched_extents(c));
        },
};

Tensor eval_sum_to(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  Attributes summed;
  for (std::size_t axis = 0; axis < x[0].rank(); ++axis)
    if (result.shape.size() == 0 || result.shape[axis] != x[0].shape()[axis])
      summed.ints.push_back(static_cast<std::int64_t>(axis));
  return evaluate(Sum, x.first(1), summed).reshaped(result.shape);
}

// Becomes a Sum unless a symbolic extent may or may not be 1.
Rewritten rewrite_sum_to(Builder& b, const Application& a) {
  const Term x(b, a.operands[0]);
  const std::span<const ValueId> extents = extents_of(a);
  std::vector<std::int64_t> axes;
  for (std::size_t axis = 0; axis < x.rank(); ++axis) {
    if (extents.empty() || a.result->shape[axis] == 1) {
      axes.push_back(static_cast<std::int64_t>(axis));
    } else if (a.result->shape[axis] == kSymbolic && extents[axis] != b.dim(x.value(), axis)) {
      return {};
    }
  }
  return reshape(sum(x, axes), extents).value();
}

constexpr Primitive kSumTo{
    .code = SumTo,
    .name = "sum_to",
    .traits = kLinear | kMayTrap,
    .signature = {1, Rest::Extents},
    .on_complex = OnComplex::ByParts,
    .type =
        [](Opcode code, Operands x, const Attributes&) {
          require_domain(code, x[0].dtype, kNumbers);
          const Extents shape = shape_from(x.subspan(1));
          if (!stretches(shape, x[0].shape))
            fail("ValueError", "shape {} cannot be summed to {}", shape_text(x[0].shape), shape_text(shape));
          return Form{x[0].dtype, shape};
        },
    .eval = eval_sum_to,
    .extent = extent_from_operands,
    .rewrite = rewrite_sum_to,
    .transpose = [](TransposeContext& c) { c.add(0, broadcast(c.dy, c.extents(0))); },
    .batch =
        [](const BatchContext& c) {
          Values extents = batched_extents(c);
          extents.resize(c.x().rank(), c.builder.index(1));
          return reshape(emit(SumTo, {c.x()}, extents), batched_extents(c));
        },
};

// Whether the two shapes certainly have as many elements.
bool same_count(Builder& b, std::span<const ValueId> from, std::span<const ValueId> to) {
  const auto factors = [&](std::span<const ValueId> extents) {
    Extents known;
    Values symbolic;
    for (const ValueId extent : extents) {
      const std::optional<std::int64_t> value = b.known_int(extent);
      value ? known.push_back(*value) : symbolic.push_back(extent);
    }
    std::ranges::sort(symbolic);
    return std::pair(count_of(known), symbolic);
  };
  return factors(from) == factors(to);
}

Rewritten rewrite_reshape(Builder& b, const Application& a) {
  const ValueId x = a.operands[0];
  const std::span<const ValueId> extents = extents_of(a);
  if (has_extents(b, x, extents)) return x;
  if (const std::optional<ValueId> scalar = b.splat(x); scalar && same_count(b, b.dims(x), extents))
    return apply_to(b, Broadcast, *scalar, extents);
  const Op* inner = producer(b.function(), x, Reshape);
  if (inner &&
      (same_count(b, extents_of(*inner), extents) || same_count(b, extents_of(*inner), b.dims(inner->operands[0]))))
    return apply_to(b, Reshape, inner->operands[0], extents);
  return {};
}

constexpr Primitive kReshape{
    .code = Reshape,
    .name = "reshape",
    .traits = kLinear | kMayTrap | kInPlace | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::Extents},
    .on_complex = OnComplex::Whole,
    .role = Role::Reshape,
    .type =
        [](Opcode, Operands x, const Attributes&) {
          const Extents shape = shape_from(x.subspan(1));
          if (std::int64_t count = count_of(shape); !unify(count, count_of(x[0].shape)))
            fail("ValueError", "cannot reshape an array of shape {} to {}", shape_text(x[0].shape), shape_text(shape));
          return Form{x[0].dtype, shape};
        },
    .eval =
        [](Opcode, Tensors x, const Attributes&, const Form& result) {
          const Tensor source = std::move(x[0]);
          return source.count() == 0 ? Tensor::uninitialized(result.dtype, result.shape)
                                     : source.reshaped(result.shape);
        },
    .extent = extent_from_operands,
    .rewrite = rewrite_reshape,
    .transpose = [](TransposeContext& c) { c.add(0, reshape(c.dy, c.extents(0))); },
    .batch = [](const BatchContext& c) { return reshape(c.x(), batched_extents(c)); },
};

Form transpose_type(Opcode code, Operands x, const Attributes& attributes) {
  const Shape from = x[0].shape;
  Form result{x[0].dtype};
  unsigned seen = 0;
  for (const std::int64_t axis : attributes.permutation()) {
    result.shape.push_back(from[checked_axis(code, axis, from.size())]);
    seen |= 1U << axis;
  }
  if (result.shape.size() != from.size() || seen + 1 != 1U << from.size())
    fail("ValueError", "{} is not a permutation of {} axes", shape_text(attributes.permutation()), from.size());
  return result;
}

Tensor eval_transpose(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  const View dense = View::dense(x[0].shape());
  View view;
  for (const std::int64_t axis : attributes.permutation()) view.strides.push_back(dense.strides[axis]);
  return read_view(x[0], view, result.shape);
}

Rewritten rewrite_transpose(Builder& b, const Application& a) {
  const ValueId x = a.operands[0];
  std::vector<std::int64_t> permutation = a.attributes.permutation();
  if (const Op* inner = producer(b.function(), x, Transpose)) {
    for (std::int64_t& axis : permutation) axis = inner->attributes.permutation()[axis];
    return b.apply(Transpose, {inner->operands[0]}, {.ints = permutation});
  }
  // No element moves if the axes that have several keep their order.
  std::erase_if(permutation, [&](std::int64_t axis) { return b.type_of(x)->shape[axis] == 1; });
  if (!std::ranges::is_sorted(permutation) && !b.splat(x)) return {};
  Values extents;
  for (const std::int64_t axis : a.attributes.permutation()) extents.push_back(b.dim(x, axis));
  return apply_to(b, Reshape, x, extents);
}

constexpr Primitive kTranspose{
    .code = Transpose,
    .name = "transpose",
    .traits = kLinear | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::None, Attribute::Ints},
    .on_complex = OnComplex::Whole,
    .role = Role::View,
    .type = transpose_type,
    .eval = eval_transpose,
    .extent = [](const Function&, const Op& op,
                 std::size_t axis) { return extent_of(op.operands[0], op.attributes.permutation()[axis]); },
    .rewrite = rewrite_transpose,
    .transpose =
        [](TransposeContext& c) {
          c.add(0, emit(Transpose, {c.dy}, {}, {.ints = inverse_permutation(c.attributes.permutation())}));
        },
    .batch =
        [](const BatchContext& c) {
          std::vector<std::int64_t> permutation = {0};
          for (const std::int64_t axis : c.attributes.permutation()) permutation.push_back(axis + 1);
          return emit(Transpose, {c.x()}, {}, {.ints = permutation});
        },
};

constexpr Primitive kRows[] = {kDim, kIota, kRandomBits, kBroadcast, kSumTo, kReshape, kTranspose};
static_assert(are_complete(kRows));

}  // namespace

Rows shape_rows() { return kRows; }

}  // namespace msc::ir
