// The primitives that reduce axes to extent 1.
#include <algorithm>
#include <array>

#include "middle/ops/rows.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;

bool has_identity(Opcode code) { return code == Sum || code == Prod; }

Form reduction_type(Opcode code, Operands x, const Attributes& attributes) {
  require_domain(code, x[0].dtype, has_identity(code) ? kNumbers : kAnyDType);
  Form result{code == ArgMax || code == ArgMin ? DType::I64 : x[0].dtype, x[0].shape};
  for (const std::int64_t axis : attributes.axes()) {
    std::int64_t& extent = result.shape[checked_axis(code, axis, result.shape.size())];
    if (std::ranges::count(attributes.axes(), axis) > 1) fail("ValueError", "axis {} is named twice", axis);
    if (extent == 0 && (code == ArgMax || code == ArgMin))
      fail("ValueError", "attempt to get {} of an empty sequence", code == ArgMax ? "argmax" : "argmin");
    if (extent == 0 && !has_identity(code))
      fail("ValueError", "zero-size array to reduction operation {} which has no identity",
           code == ReduceMax ? "maximum" : "minimum");
    extent = 1;
  }
  return result;
}

// The error grows with the logarithm of the count. The grouping is NumPy's, so that its sums agree to the bit.
template <class T>
T pairwise_sum(const T* x, std::int64_t count) {
  constexpr std::int64_t kLanes = 8;
  if (count > 16 * kLanes) {
    const std::int64_t half = count / 2 / kLanes * kLanes;
    return pairwise_sum(x, half) + pairwise_sum(x + half, count - half);
  }
  std::array<T, kLanes> lanes{};
  std::int64_t i = 0;
  for (; i + kLanes <= count; i += kLanes)
    for (std::int64_t lane = 0; lane < kLanes; ++lane) lanes[lane] += x[i + lane];
  T total = ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
  for (; i < count; ++i) total += x[i];
  return total;
}

template <Opcode kCode, class T>
T combine(T a, T b) {
  if constexpr (kCode == Sum) return scalar::add(a, b);
  if constexpr (kCode == Prod) return scalar::mul(a, b);
  return kCode == ReduceMax ? scalar::max(a, b) : scalar::min(a, b);
}

template <Opcode kCode, class T>
void reduce_middle(T* __restrict out, const T* __restrict x, const Split& split) {
  // These terms are added one after another, which needs more precision than a float has.
  using Total = std::conditional_t<kCode == Sum && std::is_floating_point_v<T>, double, T>;
  constexpr std::int64_t kColumns = 512;
  std::array<Total, kColumns> totals;
  for (std::int64_t block = 0; block < split.outer; ++block, x += split.length * split.inner, out += split.inner) {
    if constexpr (kCode == Sum && std::is_floating_point_v<T>) {
      if (split.inner == 1) {
        *out = pairwise_sum(x, split.length);
        continue;
      }
    }
    if (split.length == 0) {
      std::fill_n(out, split.inner, static_cast<T>(kCode == Prod));
    } else if (split.inner == 1) {
      T total = x[0];
      for (std::int64_t i = 1; i < split.length; ++i) total = combine<kCode>(total, x[i]);
      *out = total;
    } else {
      for (std::int64_t first = 0; first < split.inner; first += kColumns) {
        const std::int64_t width = std::min(kColumns, split.inner - first);
        std::copy_n(x + first, width, totals.begin());
        for (std::int64_t i = 1; i < split.length; ++i)
          for (std::int64_t j = 0; j < width; ++j)
            totals[j] = combine<kCode, Total>(totals[j], x[i * split.inner + first + j]);
        std::copy_n(totals.begin(), width, out + first);
      }
    }
  }
}

using ReduceLoop = void (*)(Tensor& out, const Tensor& x, const Split& split);

// Reduces each run of neighbouring axes in one pass, innermost first.
Tensor reduce(ReduceLoop loop, const Tensor& operand, const Form& result) {
  Tensor x = operand.cast(compute_dtype(result.dtype));
  for (std::size_t last = x.rank(); last > 0;) {
    Extents shape = x.shape();
    std::size_t first = last;
    while (first > 0 && result.shape[first - 1] == 1) shape[--first] = 1;
    if (const Split split(x.shape(), first, last); split.length != 1) {
      Tensor reduced = Tensor::uninitialized(x.dtype(), shape);
      if (reduced.count() > 0) loop(reduced, x, split);
      x = std::move(reduced);
    }
    last = std::min(first, last - 1);
  }
  return x.cast(result.dtype);
}

template <Opcode kCode>
Tensor eval_reduction(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  constexpr int kDomain = kCode == Sum || kCode == Prod ? kNumbers : kAnyDType;
  const ReduceLoop loop = visit_compute<kDomain>(result.dtype, []<class T>(T) -> ReduceLoop {
    return [](Tensor& out, const Tensor& in, const Split& split) {
      reduce_middle<kCode>(out.mutable_data<T>(), in.data<T>(), split);
    };
  });
  return reduce(loop, x[0], result);
}

// The first extreme wins, and NaN is the most extreme.
template <class T>
std::int64_t position_of_extreme(const T* x, std::int64_t length, std::int64_t stride, bool greatest) {
  std::int64_t position = 0;
  T best = x[0];
  for (std::int64_t i = 1; i < length && !scalar::is_nan(best); ++i) {
    const T next = x[i * stride];
    if (greatest ? next <= best : next >= best) continue;
    best = next;
    position = i;
  }
  return position;
}

Tensor eval_position(Opcode code, Tensors operands, const Attributes& attributes, const Form& result) {
  const Tensor x = operands[0].cast(compute_dtype(operands[0].dtype()));
  const Split split(x.shape(), attributes.axis());
  Tensor output = Tensor::uninitialized(DType::I64, result.shape);
  auto* out = output.mutable_data<std::int64_t>();
  visit_compute<kAnyDType>(x.dtype(), [&]<class T>(T) {
    for (std::int64_t i = 0; i < output.count(); ++i) {
      const T* line = x.data<T>() + i / split.inner * split.length * split.inner + i % split.inner;
      out[i] = position_of_extreme(line, split.length, split.inner, code == ArgMax);
    }
  });
  return output;
}

Rewritten rewrite_reduction(Builder& b, const Application& a) {
  if (b.type_of(a.operands[0]) == a.result) return a.operands[0];
  return {};
}

// A tie is shared equally.
Term jvp_extreme(const JvpContext& c) {
  const Term wins = emit(Eq, {c.x(), broadcast(c.y, c.x().extents())});
  const DType exact = is_float(c.y.dtype()) ? compute_dtype(c.y.dtype()) : DType::F64;
  const Term total = cast(sum(select(wins, c.dx(), {}), c.attributes.axes()), exact);
  return cast(total / sum(cast(wins, exact), c.attributes.axes()), c.y.dtype());
}

// Each factor's tangent is scaled by the product of the others, which takes no division and so allows zeros.
Term jvp_prod(const JvpContext& c) {
  Term x = c.x();
  Term dx = c.dx();
  for (const std::int64_t axis : c.attributes.axes()) {
    const auto product_before = [&](Term v) { return delay(emit(CumProd, {v}, {}, {.ints = {axis}}), axis, 1); };
    dx = sum(dx * (product_before(x) * flip(product_before(flip(x, axis)), axis)), {axis});
    x = emit(Prod, {x}, {}, {.ints = {axis}});
  }
  return dx;
}

template <Opcode kCode>
constexpr Primitive reduction(Primitive row) {
  row.code = kCode;
  row.signature = {1, Rest::None, Attribute::Axes};
  row.role = Role::Reduce;
  row.type = reduction_type;
  row.eval = eval_reduction<kCode>;
  row.extent = extent_of_first;
  row.rewrite = rewrite_reduction;
  return row;
}

constexpr Primitive position(Opcode code, std::string_view name) {
  return {.code = code,
          .name = name,
          .traits = kMayTrap | kNoTangent,
          .signature = {1, Rest::None, Attribute::Axis},
          .type = reduction_type,
          .eval = eval_position,
          .extent = extent_of_first};
}

constexpr Primitive kRows[] = {
    reduction<Sum>({
        .name = "sum",
        .traits = kLinear,
        .on_complex = OnComplex::ByParts,
        .combiner = Add,
        .transpose = [](TransposeContext& c) { c.add(0, broadcast(c.dy, c.extents(0))); },
    }),
    reduction<Prod>({.name = "prod", .combiner = Mul, .jvp = jvp_prod}),
    reduction<ReduceMax>({.name = "reduce_max", .traits = kMayTrap | kMakesNoNan, .combiner = Max, .jvp = jvp_extreme}),
    reduction<ReduceMin>({.name = "reduce_min", .traits = kMayTrap | kMakesNoNan, .combiner = Min, .jvp = jvp_extreme}),
    position(ArgMax, "argmax"),
    position(ArgMin, "argmin"),
};
static_assert(are_complete(kRows));

}  // namespace

Rows reduction_rows() { return kRows; }

}  // namespace msc::ir
