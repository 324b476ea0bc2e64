// The primitives that read or write evenly spaced parts of a tensor: slices, concatenation and sliding windows.
#include <algorithm>
#include <cstring>

#include "middle/ops/rows.h"
#include "middle/tensor/strided.h"

namespace msc::ir {
namespace {

using enum Opcode;

// Bounds are checked here and not by the type rule, because a known start may be in a branch that is never taken.
View window_view(const Tensor& x, Tensors starts, Shape extents, Shape steps) {
  View view = View::dense(x.shape());
  for (std::size_t axis = 0; axis < x.rank(); ++axis) {
    const std::int64_t start = *starts[axis].data<std::int64_t>();
    const std::int64_t length = x.shape()[axis];
    if (!window_fits(start, extents[axis], steps[axis], length)) {
      if (extents[axis] == 1)
        fail("IndexError", "index {} is out of bounds for axis {} with size {}", start, axis, length);
      fail("IndexError", "a slice of {} elements from {} is out of bounds for axis {} with size {}", extents[axis],
           start, axis, length);
    }
    if (extents[axis] > 0) view.offset += start * view.strides[axis];
    if (extents[axis] > 1) view.strides[axis] *= steps[axis];
  }
  return view;
}

void check_steps(Opcode code, const Operand& x, const Attributes& attributes) {
  if (attributes.steps().size() != x.shape.size()) fail("ValueError", "'{}' needs a step for each axis", name_of(code));
  if (std::ranges::count(attributes.steps(), 0) > 0) fail("ValueError", "slice step cannot be zero");
}

bool is_whole(Builder& b, ValueId x, std::span<const ValueId> starts, std::span<const ValueId> extents, Shape steps) {
  for (std::size_t axis = 0; axis < starts.size(); ++axis) {
    if (b.known_int(starts[axis]) != 0 || extents[axis] != b.dim(x, axis)) return false;
    if (steps[axis] != 1 && b.known_int(extents[axis]) != 1) return false;
  }
  return true;
}

bool is_inside(Builder& b, ValueId x, std::span<const ValueId> starts, std::span<const ValueId> extents, Shape steps) {
  for (std::size_t axis = 0; axis < starts.size(); ++axis) {
    const std::optional<std::int64_t> start = b.known_int(starts[axis]);
    const std::optional<std::int64_t> extent = b.known_int(extents[axis]);
    if (start == 0 && steps[axis] == 1 && extents[axis] == b.dim(x, axis)) continue;
    if (!start || !extent || !window_fits(*start, *extent, steps[axis], b.type_of(x)->shape[axis])) return false;
  }
  return true;
}

// A window that lies in one part of a concatenation reads that part.
Rewritten slice_of_concat(Builder& b, const Application& a, const Op& concat) {
  const std::size_t axis = concat.attributes.axis();
  std::optional<std::int64_t> start = b.known_int(a.operands[1 + axis]);
  if (!start || a.result->shape[axis] == kSymbolic) return {};
  for (const ValueId part : concat.operands) {
    const std::int64_t length = b.type_of(part)->shape[axis];
    if (length == kSymbolic || *start < 0) return {};
    if (window_fits(*start, a.result->shape[axis], a.attributes.steps()[axis], length)) {
      Values operands(a.operands.begin(), a.operands.end());
      operands[0] = part;
      operands[1 + axis] = b.index(*start);
      return b.apply(Slice, operands, a.attributes);
    }
    *start -= length;
  }
  return {};
}

Rewritten rewrite_slice(Builder& b, const Application& a) {
  const ValueId x = a.operands[0];
  const std::span<const ValueId> starts = a.operands.subspan(1, a.result->rank());
  const std::span<const ValueId> extents = a.operands.last(a.result->rank());
  if (is_whole(b, x, starts, extents, a.attributes.steps())) return x;
  if (!is_inside(b, x, starts, extents, a.attributes.steps())) return {};
  if (const std::optional<ValueId> scalar = b.splat(x)) return apply_to(b, Broadcast, *scalar, extents);
  if (const Op* concat = producer(b.function(), x, Concat)) return slice_of_concat(b, a, *concat);
  const Op* update = producer(b.function(), x, Update);
  if (update && update->attributes == a.attributes &&
      std::ranges::equal(std::span(update->operands).subspan(2), starts) &&
      std::ranges::equal(b.dims(update->operands[1]), extents))
    return update->operands[1];
  return {};
}

Tensor eval_slice(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  const View view = window_view(x[0], x.subspan(1), result.shape, attributes.steps());
  // Dropping the end of axis 0 shares the storage, so that a list pops in constant time.
  const bool is_prefix = view.offset == 0 && std::ranges::equal(view.strides, View::dense(result.shape).strides);
  const auto bytes = count_of(result.shape) * static_cast<std::int64_t>(size_of(result.dtype));
  if (is_prefix && !x[0].is_shared() && 4 * bytes >= x[0].storage()->capacity)
    return std::exchange(x[0], {}).reshaped(result.shape);
  return read_view(x[0], view, result.shape);
}

// The rule for Slice, Update and AddAt: the window spans the lanes too.
Term batch_window(const BatchContext& c) {
  const std::size_t tensors = primitive(c.code).signature.tensors;
  Values operands;
  for (std::size_t i = 0; i < c.operands.size(); ++i) {
    if (i >= tensors && c.batched[i]) return {};
    operands.push_back(i < tensors ? c.per_lane(i).value() : c.operands[i]);
  }
  Attributes attributes = c.attributes;
  if (c.code == Slice) operands.insert(operands.end() - std::ssize(attributes.ints), c.lanes);
  operands.insert(operands.begin() + static_cast<std::ptrdiff_t>(tensors), c.builder.index(0));
  attributes.ints.insert(attributes.ints.begin(), 1);
  return {c.builder, c.builder.apply(c.code, operands, attributes)};
}

constexpr Primitive kSlice{
    .code = Slice,
    .name = "slice",
    .traits = kLinear | kMayTrap | kInPlace | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::Window, Attribute::Ints},
    .on_complex = OnComplex::Whole,
    .role = Role::View,
    .type =
        [](Opcode code, Operands x, const Attributes& attributes) {
          check_steps(code, x[0], attributes);
          return Form{x[0].dtype, shape_from(x.last(x[0].shape.size()))};
        },
    .eval = eval_slice,
    .extent = extent_from_operands,
    .rewrite = rewrite_slice,
    .transpose =
        [](TransposeContext& c) {
          c.set_accumulator(0, emit(AddAt, {c.accumulator(0), c.dy}, c.rest(1, c.dy.rank()), c.attributes));
        },
    .batch = batch_window,
};

Form write_type(Opcode code, Operands x, const Attributes& attributes) {
  check_steps(code, x[0], attributes);
  require_same_dtype(code, x[0], x[1]);
  if (x[1].shape.size() != x[0].shape.size())
    fail("ValueError", "cannot write a value of shape {} into a slice of {}", shape_text(x[1].shape),
         shape_text(x[0].shape));
  return {x[0].dtype, x[0].shape};
}

Tensor eval_write(Opcode code, Tensors x, const Attributes& attributes, const Form& /*result*/) {
  const View view = window_view(x[0], x.subspan(2), x[1].shape(), attributes.steps());
  code == Update ? write_view(x[0], view, x[1]) : add_to_view(x[0], view, x[1]);
  return std::move(x[0]);
}

Rewritten rewrite_write(Builder& b, const Application& a) {
  if (!is_whole(b, a.operands[0], a.operands.subspan(2), b.dims(a.operands[1]), a.attributes.steps())) return {};
  return a.code == Update ? a.operands[1] : b.apply(Add, a.operands.first(2));
}

Term read_written_window(TransposeContext& c) {
  Values window = c.rest(2, c.dy.rank());
  for (const ValueId extent : c.extents(1)) window.push_back(extent);
  return emit(Slice, {c.dy}, window, c.attributes);
}

constexpr Primitive kUpdate{
    .code = Update,
    .name = "update",
    .traits = kLinear | kMayTrap | kInPlace | kMakesNoNan | kPartialWrite,
    .signature = {2, Rest::Starts, Attribute::Ints},
    .on_complex = OnComplex::Whole,
    .role = Role::Write,
    .type = write_type,
    .eval = eval_write,
    .extent = extent_of_first,
    .rewrite = rewrite_write,
    .transpose =
        [](TransposeContext& c) {
          // The read comes first, so that the write can be in place.
          if (c.is_linear(1)) c.add(1, read_written_window(c));
          if (!c.is_linear(0)) return;
          const Term zeros = filled(c.builder, c.dy.dtype(), 0, c.extents(1));
          c.add(0, emit(Update, {c.dy, zeros}, c.rest(2, c.dy.rank()), c.attributes));
        },
    .batch = batch_window,
};

constexpr Primitive kAddAt{
    .code = AddAt,
    .name = "add_at",
    .traits = kLinear | kMayTrap | kInPlace | kPartialWrite,
    .signature = {2, Rest::Starts, Attribute::Ints},
    .on_complex = OnComplex::ByParts,
    .role = Role::Write,
    .type = write_type,
    .eval = eval_write,
    .extent = extent_of_first,
    .rewrite = rewrite_write,
    .jvp =
        [](const JvpContext& c) {
          return c.dx(1) ? emit(AddAt, {c.dense_dx(0), c.dx(1)}, c.operands.subspan(2), c.attributes) : c.dx(0);
        },
    .transpose =
        [](TransposeContext& c) {
          if (c.is_linear(1)) c.add(1, read_written_window(c));
          c.add(0, c.dy);
        },
    .batch = batch_window,
};

Form concat_type(Opcode code, Operands x, const Attributes& attributes) {
  const std::size_t axis = checked_axis(code, attributes.axis(), x[0].shape.size());
  Form result{x[0].dtype, x[0].shape};
  std::int64_t length = 0;
  for (const Operand& part : x) {
    require_same_dtype(code, x[0], part);
    result.shape[axis] = kSymbolic;
    if (!unify(result.shape, part.shape))
      fail("ValueError", "cannot concatenate shapes {} and {} along axis {}", shape_text(x[0].shape),
           shape_text(part.shape), axis);
    if (length == kSymbolic || part.shape[axis] == kSymbolic) {
      length = kSymbolic;
    } else if (__builtin_add_overflow(length, part.shape[axis], &length)) {
      fail("MemoryError", "the concatenated array is too large");
    }
  }
  result.shape[axis] = length;
  return result;
}

// When the first part is a prefix of the result and nothing else holds it, it grows in place, doubling its room.
Tensor eval_concat(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  const Split whole(result.shape, attributes.axis());
  const auto size = static_cast<std::int64_t>(size_of(result.dtype));
  const std::int64_t count = count_of(result.shape);
  const bool grows = whole.outer == 1 && !x[0].is_shared() && 2 * x[0].count() > count;
  const bool in_place = grows && count * size <= x[0].storage()->capacity;
  const std::size_t first_bytes = x[0].bytes();
  Tensor output = in_place ? std::exchange(x[0], {}).reshaped(result.shape)
                           : Tensor::with_room(result.dtype, result.shape, grows ? 1 : 0);
  if (count == 0) return output;

  std::byte* target = output.mutable_data() + (in_place ? first_bytes : 0);
  const std::int64_t target_pitch = whole.length * whole.inner * size;
  for (const Tensor& part : x.subspan(in_place ? 1 : 0)) {
    const std::size_t pitch = part.bytes() / whole.outer;
    for (std::int64_t i = 0; i < whole.outer; ++i)
      std::memcpy(target + i * target_pitch, part.data() + i * pitch, pitch);
    target += pitch;
  }
  return output;
}

ExtentFormula concat_extent(const Function& /*f*/, const Op& op, std::size_t axis) {
  if (std::cmp_not_equal(axis, op.attributes.axis())) return extent_of(op.operands[0], axis);
  ExtentFormula length;
  for (const ValueId part : op.operands) length.sources.push_back({part, axis});
  return length;
}

// Later parts are located from the end, so that the tape need not hold the length of a list that grows.
void transpose_concat(TransposeContext& c) {
  const std::size_t axis = c.attributes.axis();
  ValueId end = c.builder.dim(c.dy.value(), axis);
  for (std::size_t i = c.operand_count; i-- > 0;) {
    const std::int64_t known = c.type(i)->shape[axis];
    ValueId length = end;
    if (known != kSymbolic) {
      length = c.builder.index(known);
    } else if (i > 0) {
      length = c.extents(i)[axis];
    }
    end = i == 0 ? c.builder.index(0) : c.builder.apply(Sub, {end, length});
    if (c.is_linear(i)) c.add(i, slice_axis(c.dy, axis, end, length));
  }
}

constexpr Primitive kConcat{
    .code = Concat,
    .name = "concat",
    .traits = kLinear | kMayTrap | kInPlace | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::Tensors, Attribute::Axis},
    .on_complex = OnComplex::Whole,
    .role = Role::Write,
    .type = concat_type,
    .eval = eval_concat,
    .extent = concat_extent,
    .rewrite = [](Builder&,
                  const Application& a) { return a.operands.size() == 1 ? Rewritten(a.operands[0]) : std::nullopt; },
    .transpose = transpose_concat,
};

// The windows of Unfold and Fold along one axis.
struct Sliding {
  std::int64_t size;
  std::int64_t step;
  std::int64_t dilation;

  std::int64_t span() const { return (size - 1) * dilation + 1; }

  std::int64_t count_in(std::int64_t length) const {
    constexpr std::int64_t kLargest = std::int64_t{1} << 31;
    if (std::min({size, step, dilation}) < 1 || std::max({size, step, dilation}) > kLargest)
      fail("ValueError", "a window's size, step and dilation must be positive, but are {}, {} and {}", size, step,
           dilation);
    if (length == kSymbolic) return kSymbolic;
    if (length < span()) fail("ValueError", "a window that spans {} does not fit a dimension of {}", span(), length);
    return (length - span()) / step + 1;
  }

  // Where each element of the windows lies in a tensor of that shape.
  View view_of(Shape shape, std::size_t axis) const {
    const View dense = View::dense(shape);
    View view;
    for (std::size_t i = 0; i < shape.size(); ++i) {
      if (i == axis) view.strides.push_back(dense.strides[i] * std::min(dilation, shape[i]));
      view.strides.push_back(dense.strides[i] * (i == axis ? std::min(step, shape[i]) : 1));
    }
    return view;
  }
};

Sliding unfolding(const Attributes& attributes) {
  return {attributes.window_size(), attributes.window_step(), attributes.dilation()};
}

Form unfold_type(Opcode code, Operands x, const Attributes& attributes) {
  if (attributes.ints.size() != 4) fail("ValueError", "'unfold' needs an axis, a size, a step and a dilation");
  const std::size_t axis = checked_axis(code, attributes.axis(), x[0].shape.size());
  const Sliding windows = unfolding(attributes);
  Form result{x[0].dtype};
  for (std::size_t i = 0; i < x[0].shape.size(); ++i) {
    if (i == axis) result.shape.push_back(windows.size);
    result.shape.push_back(i == axis ? windows.count_in(x[0].shape[i]) : x[0].shape[i]);
  }
  return result;
}

ExtentFormula unfold_extent(const Function& /*f*/, const Op& op, std::size_t axis) {
  const std::size_t unfolded = op.attributes.axis();
  if (axis != unfolded + 1) return extent_of(op.operands[0], axis < unfolded ? axis : axis - 1);
  const Sliding windows = unfolding(op.attributes);
  return {.sources = {{op.operands[0], unfolded}}, .before = -windows.span(), .divisor = windows.step, .after = 1};
}

Term batch_sliding(const BatchContext& c) {
  Attributes attributes = c.attributes;
  ++attributes.ints.front();  // The axis.
  return emit(c.code, {c.x()}, c.operands.subspan(1), attributes);
}

constexpr Primitive kUnfold{
    .code = Unfold,
    .name = "unfold",
    .traits = kLinear | kMayTrap | kRecomputable | kMakesNoNan,
    .signature = {1, Rest::None, Attribute::Ints},
    .on_complex = OnComplex::Whole,
    .role = Role::View,
    .type = unfold_type,
    .eval =
        [](Opcode, Tensors x, const Attributes& attributes, const Form& result) {
          return read_view(x[0], unfolding(attributes).view_of(x[0].shape(), attributes.axis()), result.shape);
        },
    .extent = unfold_extent,
    .transpose =
        [](TransposeContext& c) {
          const Attributes& a = c.attributes;
          c.add(0, emit(Fold, {c.dy}, Values{c.extents(0)[a.axis()]},
                        {.ints = {a.axis(), a.window_step(), a.dilation()}}));
        },
    .batch = batch_sliding,
};

Sliding folding(Shape windows, const Attributes& attributes) {
  return {windows[attributes.axis()], attributes.window_step(), attributes.dilation()};
}

Form fold_type(Opcode code, Operands x, const Attributes& attributes) {
  if (attributes.ints.size() != 3) fail("ValueError", "'fold' needs an axis, a step and a dilation");
  const Shape from = x[0].shape;
  const std::size_t axis = checked_axis(code, attributes.axis(), from.size());
  const std::int64_t length = shape_from(x.subspan(1))[0];
  std::int64_t count = from[checked_axis(code, attributes.axis() + 1, from.size())];
  if (from[axis] == kSymbolic) fail("ValueError", "'fold' needs windows of a known size");
  if (!unify(count, folding(from, attributes).count_in(length)))
    fail("ValueError", "{} windows do not fold onto a dimension of {}", count, length);
  Form result{x[0].dtype};
  for (std::size_t i = 0; i < from.size(); ++i)
    if (i != axis + 1) result.shape.push_back(i == axis ? length : from[i]);
  return result;
}

constexpr Primitive kFold{
    .code = Fold,
    .name = "fold",
    .traits = kLinear | kMayTrap,
    .signature = {1, Rest::Extent, Attribute::Ints},
    .on_complex = OnComplex::ByParts,
    .role = Role::Reduce,
    .combiner = Add,
    .type = fold_type,
    .eval =
        [](Opcode, Tensors x, const Attributes& attributes, const Form& result) {
          Tensor output = Tensor::zeros(result.dtype, result.shape);
          add_to_view(output, folding(x[0].shape(), attributes).view_of(result.shape, attributes.axis()), x[0]);
          return output;
        },
    .extent = [](const Function&, const Op& op, std::size_t axis) -> ExtentFormula {
      const std::size_t folded = op.attributes.axis();
      if (axis == folded) return {{{op.operands[1]}}};
      return extent_of(op.operands[0], axis < folded ? axis : axis + 1);
    },
    .transpose =
        [](TransposeContext& c) {
          const Sliding windows = folding(c.type(0)->shape, c.attributes);
          c.add(0, emit(Unfold, {c.dy}, {},
                        {.ints = {c.attributes.axis(), windows.size, windows.step, windows.dilation}}));
        },
    .batch = batch_sliding,
};

constexpr Primitive kRows[] = {kSlice, kUpdate, kAddAt, kConcat, kUnfold, kFold};
static_assert(are_complete(kRows));

}  // namespace

Rows window_rows() { return kRows; }

}  // namespace msc::ir
