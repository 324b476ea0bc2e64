// The primitives that work along one axis and keep its extent: running sums, products and extremes, and sorting.
#include <algorithm>
#include <numeric>
#include <ranges>

#include "middle/ops/rows.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;

Form scan_type(Opcode code, Operands x, const Attributes& attributes) {
  checked_axis(code, attributes.axis(), x[0].shape.size());
  if (code == ArgSort) return {DType::I64, x[0].shape};
  require_domain(code, x[0].dtype, kNumbers);
  require_same_dtype(code, x[0], x.back());
  Form result{x[0].dtype, x[0].shape};
  if (!unify(result.shape, x.back().shape))
    fail("ValueError", "'{}' needs operands of one shape, but got {} and {}", name_of(code), shape_text(x[0].shape),
         shape_text(x.back().shape));
  return result;
}

// Replaces each element after the first of its line by step(previous, element, flat index).
template <class T, class Step>
void scan_lines(T* x, const Split& split, Step step) {
  const std::int64_t block = split.length * split.inner;
  for (std::int64_t start = 0; start < split.outer * block; start += block) {
    if (split.inner == 1) {  // Each step would wait for the last one's store, so the value stays in a register.
      T running = x[start];
      for (std::int64_t i = start + 1; i < start + block; ++i) x[i] = running = step(running, x[i], i);
    } else {
      for (std::int64_t i = start + split.inner; i < start + block; ++i) x[i] = step(x[i - split.inner], x[i], i);
    }
  }
}

Tensor eval_scan(Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
  // A running total in float32 drifts, and stops growing after 2^24 like terms.
  const DType wide = code == CumSum && is_float(result.dtype) ? DType::F64 : compute_dtype(result.dtype);
  const Tensor factors = code == Recurrence ? x[0].cast(wide) : Tensor();
  Tensor output = std::exchange(x.back(), {}).cast(wide);
  const Split split(result.shape, attributes.axis());
  visit_compute<kNumbers>(wide, [&]<class T>(T) {
    scan_lines(output.mutable_data<T>(), split, [&](T previous, T element, std::int64_t i) {
      if (code == CumProd) return scalar::mul(previous, element);
      if (code == CumMax) return scalar::max(previous, element);
      if (code == CumMin) return scalar::min(previous, element);
      return scalar::add(code == CumSum ? previous : scalar::mul(factors.data<T>()[i], previous), element);
    });
  });
  return output.cast(result.dtype);
}

// An integer that orders as the element does, with NaN last and the two zeros equal. One sort then serves all dtypes.
template <class T>
std::uint64_t sort_key(T element) {
  constexpr std::uint64_t kSign = std::uint64_t{1} << 63;
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(element)) return ~std::uint64_t{0};
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(element));
    return element < 0 ? ~bits : bits | kSign;
  } else {
    return static_cast<std::uint64_t>(element) ^ (std::is_signed_v<T> ? kSign : 0);
  }
}

using Keyed = std::pair<std::uint64_t, std::int64_t>;

// A radix sort, from the highest bits in which the keys differ. It is stable, and takes linear time.
void sort_by_keys(std::span<Keyed> items, std::span<Keyed> spare) {
  constexpr std::size_t kFew = 32;
  if (items.size() <= kFew) return std::sort(items.begin(), items.end());
  const auto [least, most] = std::ranges::minmax(items | std::views::keys);
  if (least == most) return;
  const int bits = std::min(11, static_cast<int>(std::bit_width(items.size())) - 1);
  const int shift = std::max(static_cast<int>(std::bit_width(most - least)) - bits, 0);
  std::vector<std::size_t> ends(((most - least) >> shift) + 1);
  for (const Keyed& item : items) ++ends[(item.first - least) >> shift];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  for (const Keyed& item : items) spare[ends[(item.first - least) >> shift]++] = item;
  std::ranges::copy(spare.first(items.size()), items.begin());
  std::size_t start = 0;
  for (const std::size_t end : ends) {
    if (end - start > 1) sort_by_keys(items.subspan(start, end - start), spare);
    start = end;
  }
}

Tensor eval_argsort(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  Tensor output = Tensor::uninitialized(DType::I64, result.shape);
  if (output.count() == 0) return output;
  const Split split(result.shape, attributes.axis());
  const Tensor elements = x[0].cast(compute_dtype(x[0].dtype()));
  auto* out = output.mutable_data<std::int64_t>();
  std::vector<Keyed> line(split.length);
  std::vector<Keyed> spare(split.length);
  for (std::int64_t number = 0; number < split.outer * split.inner; ++number) {
    const std::int64_t first = number / split.inner * split.length * split.inner + number % split.inner;
    visit_compute<kAnyDType>(elements.dtype(), [&]<class T>(T) {
      const T* in = elements.data<T>() + first;
      for (std::int64_t i = 0; i < split.length; ++i) line[i] = {sort_key(in[i * split.inner]), i};
    });
    sort_by_keys(line, spare);
    for (std::int64_t i = 0; i < split.length; ++i) out[first + i * split.inner] = line[i].second;
  }
  return output;
}

constexpr Primitive scan(Primitive row, std::uint8_t tensors = 1) {
  row.signature = {tensors, Rest::None, Attribute::Axis};
  row.type = scan_type;
  if (!row.eval) row.eval = eval_scan;
  row.extent = extent_of_first;
  return row;
}

Term recurrence(Term a, Term b, const Attributes& attributes) { return emit(Recurrence, {a, b}, {}, attributes); }

// As in a chain of `max` or `min`: an element that beats the extreme so far takes over, and one that ties gets half.
Term jvp_running_extreme(const JvpContext& c) {
  const DType exact = is_float(c.y.dtype()) ? c.y.dtype() : DType::F64;
  const std::size_t axis = c.attributes.axis();
  const Term ones = cast(c.y, exact).like(1);
  const Term is_held = emit(Eq, {delay(c.y, axis, 0), c.y});
  const Term reaches = emit(Eq, {c.x(), c.y});
  const Term held = select(is_held, select(reaches, 0.5 * delay(ones, axis, 0), ones), {});
  const Term taken = select(reaches, (1 - held) * cast(c.dx(), exact), {});
  return cast(recurrence(held, taken, c.attributes), c.y.dtype());
}

constexpr Primitive kRows[] = {
    scan({
        .code = CumSum,
        .name = "cumsum",
        .traits = kLinear,
        .on_complex = OnComplex::ByParts,
        .transpose =
            [](TransposeContext& c) {
              const std::size_t axis = c.attributes.axis();
              c.add(0, flip(emit(CumSum, {flip(c.dy, axis)}, {}, c.attributes), axis));
            },
    }),
    scan({
        .code = CumProd,
        .name = "cumprod",
        .jvp =
            [](const JvpContext& c) {
              return recurrence(c.x(), c.dx() * delay(c.y, c.attributes.axis(), 1), c.attributes);
            },
    }),
    scan({.code = CumMax, .name = "cummax", .traits = kMakesNoNan, .jvp = jvp_running_extreme}),
    scan({.code = CumMin, .name = "cummin", .traits = kMakesNoNan, .jvp = jvp_running_extreme}),
    scan({
             .code = Recurrence,
             .name = "recurrence",
             .traits = kMayTrap,
             .jvp =
                 [](const JvpContext& c) {
                   const Term through_factor = c.dx(0) ? c.dx(0) * delay(c.y, c.attributes.axis(), 0) : Term();
                   return recurrence(c.x(0), through_factor + c.dx(1), c.attributes);
                 },
             .transpose =
                 [](TransposeContext& c) {
                   const std::size_t axis = c.attributes.axis();
                   c.add(1, flip(recurrence(delay(flip(c.x(0), axis), axis, 0), flip(c.dy, axis), c.attributes), axis));
                 },
         },
         2),
    scan({.code = ArgSort, .name = "argsort", .traits = kNoTangent, .eval = eval_argsort}),
};
static_assert(are_complete(kRows));

}  // namespace

Rows scan_rows() { return kRows; }

}  // namespace msc::ir
