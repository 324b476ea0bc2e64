// The primitives that find positions, or that read or write the items there. An item is x[i]: one place on axis 0.
#include <algorithm>

#include "middle/ops/rows.h"
#include "middle/tensor/scalar.h"
#include "middle/tensor/strided.h"

namespace msc::ir {
namespace {

using enum Opcode;

// The shape of x[index].
Extents picked_shape(const Operand& x, const Operand& index) {
  if (x.shape.empty()) fail("IndexError", "too many indices for a tensor of 0 dimensions");
  if (index.dtype != DType::I64) fail("TypeError", "an index must be int64, not {}", name_of(index.dtype));
  Extents shape = index.shape;
  for (const std::int64_t extent : x.shape.subspan(1)) shape.push_back(extent);
  return shape;
}

// MindSpore raises a RuntimeError for a read, and a ValueError for a write.
std::span<const std::int64_t> checked_positions(const Tensor& x, const Tensor& index, const char* error) {
  const std::span<const std::int64_t> positions(index.data<std::int64_t>(), index.count());
  const std::int64_t length = x.shape()[0];
  // The sign bit of either term tells of a position out of bounds, in a loop that vectorizes.
  std::uint64_t signs = 0;
  for (const std::uint64_t position : positions) signs |= position | (length - 1 - position);
  if (static_cast<std::int64_t>(signs) >= 0) return positions;
  const auto is_outside = [&](std::int64_t position) { return position < 0 || position >= length; };
  fail(error, "index {} is out of bounds for a dimension of {}", *std::ranges::find_if(positions, is_outside), length);
}

// Items of one element are the work of sparse products and histograms, and too small for a call each.
template <class T>
void gather_elements(const Tensor& x, std::span<const std::int64_t> positions, Tensor& output) {
  const T* const table = x.data<T>();
  std::ranges::transform(positions, output.mutable_data<T>(),
                         [table](std::int64_t position) { return table[position]; });
}

template <class T>
void add_elements(Tensor& x, std::span<const std::int64_t> positions, const Tensor& items) {
  T* const table = x.mutable_data<T>();
  const T* item = items.data<T>();
  for (const std::int64_t position : positions) table[position] += *item++;
}

Tensor eval_gather(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  Tensor output = Tensor::uninitialized(result.dtype, result.shape);
  const std::int64_t item_size = count_of(x[0].shape().subspan(1));
  const std::size_t item_bytes = item_size * size_of(result.dtype);
  const std::span<const std::int64_t> positions = checked_positions(x[0], x[1], "RuntimeError");
  if (item_bytes == sizeof(std::uint64_t) || item_bytes == sizeof(std::uint32_t)) {
    (item_bytes == sizeof(std::uint64_t) ? gather_elements<std::uint64_t>
                                         : gather_elements<std::uint32_t>)(x[0], positions, output);
    return output;
  }
  const RowLoop copy = copy_loop(result.dtype);
  std::byte* target = output.mutable_data();
  for (const std::int64_t position : positions) {
    copy(target, 1, x[0].data() + position * item_bytes, 1, item_size);
    target += item_bytes;
  }
  return output;
}

void write_items(RowLoop write, Tensor& table, std::span<const std::int64_t> positions, const Tensor& items) {
  const std::int64_t item_size = count_of(table.shape().subspan(1));
  const std::size_t item_bytes = item_size * size_of(table.dtype());
  std::byte* target = table.mutable_data();
  const std::byte* source = items.data();
  for (const std::int64_t position : positions) {
    write(target + position * item_bytes, 1, source, 1, item_size);
    source += item_bytes;
  }
}

// Adds in a wider dtype, and rounds each sum once. Only the items that change are widened.
void add_items_as(DType wide, Tensor& table, std::span<const std::int64_t> positions, const Tensor& items) {
  std::vector<std::int64_t> slot_of(table.shape()[0], -1);
  std::vector<std::int64_t> changed;
  std::vector<std::int64_t> slots;
  slots.reserve(positions.size());
  for (const std::int64_t position : positions) {
    if (slot_of[position] < 0) {
      slot_of[position] = std::ssize(changed);
      changed.push_back(position);
    }
    slots.push_back(slot_of[position]);
  }
  Tensor index = Tensor::uninitialized(DType::I64, Extents{std::ssize(changed)});
  std::ranges::copy(changed, index.mutable_data<std::int64_t>());
  Tensor sums = evaluate(Gather, {table, index}).cast(wide);
  write_items(add_loop(wide), sums, slots, items.cast(wide));
  write_items(copy_loop(table.dtype()), table, changed, sums.cast(table.dtype()));
}

// Whether some item receives so many terms that a running float32 sum would lose digits that matter.
bool has_long_sum(std::span<const std::int64_t> positions, std::int64_t length) {
  constexpr std::int64_t kLong = 1 << 14;
  if (std::ssize(positions) < kLong) return false;
  std::vector<std::int32_t> counts(length);
  return std::ranges::any_of(positions, [&](std::int64_t position) { return ++counts[position] == kLong; });
}

Tensor eval_scatter(Opcode code, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  const std::span<const std::int64_t> positions = checked_positions(x[0], x[1], "ValueError");
  if (code == Scatter) {
    write_items(copy_loop(result.dtype), x[0], positions, x[2]);
  } else if (is_half(result.dtype) && positions.size() > 1) {
    add_items_as(DType::F32, x[0], positions, x[2]);
  } else if (result.dtype == DType::F32 && has_long_sum(positions, x[0].shape()[0])) {
    add_items_as(DType::F64, x[0], positions, x[2]);
  } else if (x[2].count() == x[1].count() && (result.dtype == DType::F64 || result.dtype == DType::I64)) {
    (result.dtype == DType::F64 ? add_elements<double> : add_elements<std::uint64_t>)(x[0], positions, x[2]);
  } else if (x[2].count() == x[1].count() && result.dtype == DType::F32) {
    add_elements<float>(x[0], positions, x[2]);
  } else {
    write_items(add_loop(result.dtype), x[0], positions, x[2]);
  }
  return std::move(x[0]);
}

// `x` with axes of extent 1 appended, stretched to `extents`.
Term stretch_trailing(Term x, const Values& extents) {
  Values padded = x.extents();
  padded.resize(extents.size(), x.builder().index(1));
  return broadcast(reshape(x, padded), extents);
}

Term iota(Builder& b, ValueId count) { return {b, b.apply(Iota, {count})}; }

// Item i of lane l becomes item i * lanes + l of one tensor, so an index out of bounds in its lane stays so.
Term batch_indexed(const BatchContext& c) {
  Builder& b = c.builder;
  if (c.code == Gather && !c.batched[0]) return emit(Gather, {c.x(0), c.x(1)});
  const Term by_item = swap_axes(c.per_lane(0), 0, 1);
  const Values extents = by_item.extents();
  const Term items = reshape(by_item, prepend(b.apply(Mul, {extents[0], c.lanes}), std::span(extents).subspan(2)));
  const Term index = c.per_lane(1);
  const Term position = index * Term(b, c.lanes) + stretch_trailing(iota(b, c.lanes), index.extents());
  if (c.code == Gather) return emit(Gather, {items, position});
  return swap_axes(reshape(emit(c.code, {items, position, c.per_lane(2)}), extents), 0, 1);
}

constexpr Primitive kGather{
    .code = Gather,
    .name = "gather",
    .traits = kLinear | kMayTrap | kIndexed | kRecomputable | kMakesNoNan,
    .signature = {2},
    .on_complex = OnComplex::Whole,
    .type = [](Opcode, Operands x, const Attributes&) { return Form{x[0].dtype, picked_shape(x[0], x[1])}; },
    .eval = eval_gather,
    .extent =
        [](const Function& f, const Op& op, std::size_t axis) {
          const std::size_t leading = f.type_of(op.operands[1])->rank();
          return axis < leading ? extent_of(op.operands[1], axis) : extent_of(op.operands[0], axis - leading + 1);
        },
    .transpose = [](TransposeContext& c) { c.set_accumulator(0, emit(ScatterAdd, {c.accumulator(0), c.x(1), c.dy})); },
    .batch = batch_indexed,
};

Form scatter_type(Opcode code, Operands x, const Attributes& /*attributes*/) {
  require_same_dtype(code, x[0], x[2]);
  if (Extents shape = picked_shape(x[0], x[1]); !unify(shape, x[2].shape))
    fail("ValueError", "cannot write a value of shape {} to elements of shape {}", shape_text(x[2].shape),
         shape_text(picked_shape(x[0], x[1])));
  return {x[0].dtype, x[0].shape};
}

// For each position, the serial number of the last that equals it. A few are compared in pairs, since a table
// would cost the whole tensor's length on every trip of a loop.
Term last_writers(Term index, Term serial, ValueId length) {
  constexpr std::int64_t kFew = 64;
  Builder& b = index.builder();
  const std::int64_t count = index.type()->count();
  if (count < 1 || count > kFew)
    return emit(Gather, {emit(Scatter, {filled(b, DType::I64, 0, Values{length}), index, serial}), index});
  const ValueId one = b.index(1);
  const ValueId all = b.index(count);
  const auto in_columns = [&](Term x) { return broadcast(reshape(x, Values{one, all}), Values{all, all}); };
  const Term is_same = emit(Eq, {broadcast(reshape(index, Values{all, one}), Values{all, all}), in_columns(index)});
  return reshape(emit(ReduceMax, {select(is_same, in_columns(serial), {})}, {}, {.ints = {1}}), index.extents());
}

// Of duplicate positions only the last write shows, so only it gets a gradient.
Term gather_for_last_writes(Term dy, Term index) {
  const Term picked = emit(Gather, {dy, index});
  if (index.type()->count() == 1) return picked;
  Builder& b = dy.builder();
  const Values extents = index.extents();
  ValueId count = b.index(1);
  for (const ValueId extent : extents) count = b.apply(Mul, {count, extent});
  const Term serial = reshape(iota(b, count), extents);
  const Term shows = emit(Eq, {last_writers(index, serial, b.dim(dy.value(), 0)), serial});
  return select(stretch_trailing(shows, picked.extents()), picked, {});
}

constexpr Primitive kScatter{
    .code = Scatter,
    .name = "scatter",
    .traits = kLinear | kMayTrap | kInPlace | kIndexed | kMakesNoNan | kPartialWrite,
    .signature = {3},
    .on_complex = OnComplex::Whole,
    .type = scatter_type,
    .eval = eval_scatter,
    .extent = extent_of_first,
    .transpose =
        [](TransposeContext& c) {
          if (c.is_linear(2)) c.add(2, gather_for_last_writes(c.dy, c.x(1)));
          if (c.is_linear(0)) c.add(0, emit(Scatter, {c.dy, c.x(1), filled(c.builder, c.dy.dtype(), 0, c.extents(2))}));
        },
    .batch = batch_indexed,
};

constexpr Primitive kScatterAdd{
    .code = ScatterAdd,
    .name = "scatter_add",
    .traits = kLinear | kMayTrap | kInPlace | kIndexed | kPartialWrite,
    .signature = {3},
    .on_complex = OnComplex::ByParts,
    .type = scatter_type,
    .eval = eval_scatter,
    .extent = extent_of_first,
    .jvp = [](const JvpContext& c) { return c.dx(2) ? emit(ScatterAdd, {c.dense_dx(0), c.x(1), c.dx(2)}) : c.dx(0); },
    .transpose =
        [](TransposeContext& c) {
          if (c.is_linear(2)) c.add(2, emit(Gather, {c.dy, c.x(1)}));
          c.add(0, c.dy);
        },
    .batch = batch_indexed,
};

constexpr Primitive kNonzero{
    .code = Nonzero,
    .name = "nonzero",
    .traits = kNoTangent,
    .signature = {1},
    .type =
        [](Opcode, Operands x, const Attributes&) {
          if (x[0].dtype != DType::Bool || x[0].shape.size() != 1)
            fail("TypeError", "'nonzero' needs a vector of bools");
          return Form{DType::I64, {kSymbolic}};
        },
    .eval =
        [](Opcode, Tensors x, const Attributes&, const Form&) {
          const std::span<const bool> mask(x[0].data<bool>(), x[0].count());
          Tensor output = Tensor::uninitialized(DType::I64, Extents{std::ranges::count(mask, true)});
          auto* next = output.mutable_data<std::int64_t>();
          for (std::int64_t i = 0; i < std::ssize(mask); ++i)
            if (mask[i]) *next++ = i;
          return output;
        },
};

Form search_type(Opcode code, Operands x, const Attributes& /*attributes*/) {
  require_same_dtype(code, x[0], x[1]);
  const Shape table = x[0].shape;
  Extents shape = x[1].shape;
  bool fits = !table.empty() && table.size() == shape.size();
  for (std::size_t axis = 0; fits && axis + 1 < table.size(); ++axis) fits = unify(shape[axis], table[axis]);
  if (!fits)
    fail("ValueError", "cannot search a table of shape {} for keys of shape {}", shape_text(table),
         shape_text(x[1].shape));
  return {DType::I64, shape};
}

// For each key, how many items of a sorted line go before it. The halving has no branch, which random keys would
// mispredict, and several keys take each step together, so that their loads overlap.
template <class T, class Precedes>
void search_line(std::span<const T> items, std::span<const T> keys, std::int64_t* out, Precedes precedes) {
  constexpr std::size_t kTogether = 16;
  std::fill_n(out, keys.size(), 0);
  for (std::size_t first = 0; first < keys.size(); first += kTogether) {
    const std::size_t last = std::min(first + kTogether, keys.size());
    for (std::int64_t span = std::ssize(items); span > 0; span /= 2) {
      for (std::size_t i = first; i < last; ++i)
        out[i] += (span - span / 2) & -static_cast<std::int64_t>(precedes(items[out[i] + span / 2], keys[i]));
    }
  }
}

// NaN comes last, as in a sort.
Tensor eval_search(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  Tensor output = Tensor::uninitialized(DType::I64, result.shape);
  const DType wide = compute_dtype(x[0].dtype());
  const Tensor table = x[0].cast(wide);
  const Tensor keys = x[1].cast(wide);
  const Split split(result.shape, result.shape.size() - 1);
  const std::int64_t length = table.shape().back();
  visit_compute<kAnyDType>(wide, [&]<class T>(T) {
    const auto is_less = [](T item, T key) { return scalar::is_nan(key) ? !scalar::is_nan(item) : item < key; };
    const auto is_at_most = [](T item, T key) { return scalar::is_nan(key) || item <= key; };
    for (std::int64_t line = 0; line < split.outer; ++line) {
      const std::span<const T> items(table.data<T>() + line * length, length);
      const std::span<const T> sought(keys.data<T>() + line * split.length, split.length);
      auto* out = output.mutable_data<std::int64_t>() + line * split.length;
      attributes.as<bool>() ? search_line(items, sought, out, is_at_most) : search_line(items, sought, out, is_less);
    }
  });
  return output;
}

// Lanes that share a table are more keys for it.
Term batch_search(const BatchContext& c) {
  if (c.batched[0] || c.x(0).rank() > 1) return batch_every_operand(c);
  const Values extents = c.x(1).extents();
  const Term keys = reshape(c.x(1), Values{c.builder.apply(Mul, {extents[0], extents[1]})});
  return reshape(emit(SearchSorted, {c.x(0), keys}, {}, c.attributes), extents);
}

constexpr Primitive kSearchSorted{
    .code = SearchSorted,
    .name = "search_sorted",
    .traits = kNoTangent,
    .signature = {2, Rest::None, Attribute::Int},
    .type = search_type,
    .eval = eval_search,
    .extent = [](const Function&, const Op& op, std::size_t axis) { return extent_of(op.operands[1], axis); },
    .batch = batch_search,
};

constexpr Primitive kRows[] = {kGather, kScatter, kScatterAdd, kNonzero, kSearchSorted};
static_assert(are_complete(kRows));

}  // namespace

Rows index_rows() { return kRows; }

}  // namespace msc::ir
