#include "middle/specialize/trace/view_access.h"

#include "middle/tensor/postponed.h"
#include "middle/tensor/strided.h"

namespace msc::tracing {
namespace {

using enum ir::Opcode;
using ir::DType;
using Axis = ViewMap::Axis;

// The same storage.
ir::Tensor as_dtype(const ir::Tensor& tensor, DType dtype, ir::Shape shape) {
  ++tensor.storage()->references;
  return ir::Tensor::adopt(dtype, shape, tensor.storage());
}

ir::Tensor as_vector(const ir::Tensor& tensor, DType dtype) {
  return as_dtype(tensor, dtype, ir::Extents{static_cast<std::int64_t>(tensor.bytes() / ir::size_of(dtype))});
}

// Not every byte is a bool.
ir::Tensor as_elements(const ir::Tensor& units, DType source, DType dtype, ir::Shape shape) {
  return dtype == DType::Bool && source != dtype ? as_dtype(units, DType::U8, shape).cast(dtype)
                                                 : as_dtype(units, dtype, shape);
}

// A known map, as offsets into a vector of units.
struct Strided {
  explicit Strided(const ViewMap& map) : view{map.offset().known()} {
    for (const Axis& axis : map.axes) {
      shape.push_back(axis.extent.known());
      view.strides.push_back(axis.extent.known() > 1 ? map.stride(axis).known() : 0);
    }
    units = shape;
    if (map.width() == 1) return;
    units.push_back(map.width());
    view.strides.push_back(1);
  }

  ir::View view;
  ir::Extents shape;
  ir::Extents units;
};

Int count_of(const DataRef& data) { return product(dims_of(data)); }

// Null for most pairs of dtypes, since the IR cannot look at bytes.
DataRef by_primitives(const DataRef& data, DType dtype) {
  const DType own = data->dtype();
  if (ir::is_integer(own) && ir::is_integer(dtype) && ir::size_of(own) == ir::size_of(dtype)) return cast(data, dtype);
  if (ir::part_dtype(own) == dtype) {
    Dims dims = dims_of(data);
    dims.emplace_back(1);
    return apply(Concat, {reshape(apply(Real, {data}), dims), reshape(apply(Imag, {data}), dims)},
                 {.ints = {std::ssize(dims) - 1}});
  }
  if (ir::part_dtype(dtype) == own) {
    const ViewMap pairs = ViewMap::whole({floor_div(count_of(data), 2)}, dtype);
    const auto part = [&](std::int64_t which) { return read_mapped(data, pairs.part(which)); };
    return apply(Complex, {part(0), part(1)});
  }
  return {};
}

// The same bytes as another dtype, in some shape.
DataRef reinterpret(const DataRef& data, DType dtype) {
  const DType own = data->dtype();
  if (own == dtype) return data;
  if (DataRef computed = data->is_known() && !is_recorded(*data) ? DataRef() : by_primitives(data, dtype))
    return computed;
  const ir::Tensor units = as_vector(data->tensor(), dtype);
  return data_of(as_elements(units, own, dtype, units.shape()));
}

DataRef reinterpret(const DataRef& data, DType dtype, const Dims& dims) {
  return reshape(reinterpret(data, dtype), dims);
}

// The view's axes, and one more for the units of an element that has several.
std::vector<Axis> unit_axes(const ViewMap& map) {
  std::vector<Axis> axes = map.axes;
  if (map.width() > 1) axes.push_back({map.width(), step_along(map.frame.size() - 1, map.frame.size())});
  return axes;
}

// A view as a Slice of the frame, whose axes are then split, put in order and broadcast.
struct Box {
  static std::optional<Box> of(const ViewMap& map);

  Dims extents;
  std::vector<std::int64_t> steps;
  Dims split;
  std::vector<std::int64_t> order;
  Dims compact;  // The view's extents, but 1 where it repeats an element.
  Dims full;
};

std::optional<Box> Box::of(const ViewMap& map) {
  struct Move {
    std::size_t along;
    std::int64_t step;
    Int extent;
    std::size_t position;
  };
  Box box{Dims(map.frame.size(), 1), std::vector<std::int64_t>(map.frame.size(), 1)};
  std::vector<Move> moves;
  for (const auto& [extent, steps] : unit_axes(map)) {
    const auto is_nonzero = [](std::int64_t step) { return step != 0; };
    const auto count = std::ranges::count_if(steps, is_nonzero);
    if (count > 1 && !extent.is(1)) return {};
    if (const auto* step = std::ranges::find_if(steps, is_nonzero); count == 1)
      moves.push_back({static_cast<std::size_t>(step - steps.begin()), *step, extent, moves.size()});
    box.compact.push_back(count == 1 ? extent : 1);
    box.full.push_back(extent);
  }
  const auto outer_first = [](const Move& move) { return std::pair(move.along, std::min(move.step, ~move.step + 1)); };
  std::ranges::stable_sort(moves, {}, outer_first);
  box.order.resize(moves.size());
  box.split.resize(moves.size());
  for (std::size_t i = moves.size(); i-- > 0;) {
    const auto& [along, step, extent, position] = moves[i];
    box.order[position] = static_cast<std::int64_t>(i);
    box.split[i] = extent;
    if (extent.is(1)) continue;
    if (box.extents[along].is(1)) box.steps[along] = step;
    if (!(box.extents[along] * box.steps[along]).is(step)) return {};
    box.extents[along] = box.extents[along] * extent;
  }
  return box;
}

// For each unit that is picked, its position in the base.
DataRef positions_of(const ViewMap& map, const Picks& picks) {
  const auto combine = [](ir::Opcode code, const DataRef& a, const DataRef& b) {
    return apply_broadcasting(code, {a, b});
  };
  DataRef rows = reshape(picks.rows, {count_of(picks.rows)});
  DataRef positions = broadcast(map.offset().data(), dims_of(rows));
  for (std::size_t i = picks.axes.size(); i-- > 0;) {
    const Axis& axis = map.axes[picks.axes[i]];
    const DataRef extent = max(axis.extent, 1).data();
    const DataRef index = i > 0 ? combine(Mod, rows, extent) : rows;
    positions = combine(Add, positions, combine(Mul, index, map.stride(axis).data()));
    if (i > 0) rows = combine(FloorDiv, rows, extent);
  }
  const std::vector<Axis> axes = unit_axes(map);
  for (std::int64_t i = 0; i < std::ssize(axes); ++i) {
    if (axes[i].extent.is(1) || std::ranges::count(picks.axes, i) > 0) continue;
    const Int count = count_of(positions);
    const DataRef offsets = combine(Mul, apply(Iota, {axes[i].extent.data()}), map.stride(axes[i]).data());
    positions = reshape(combine(Add, reshape(positions, {count, 1}), offsets), {count * axes[i].extent});
  }
  return positions;
}

Picks everything() { return {{}, Int(0).data()}; }

// Applies an in-place primitive to the base in another form. Nothing else holds the data meanwhile.
DataRef update(DataRef base, const ViewMap& map, const Dims& form, ir::Opcode code, std::vector<DataRef> operands,
               const ir::Attributes& attributes = {}) {
  const Dims shape = dims_of(base);
  operands.insert(operands.begin(), reinterpret(base, map.unit, form));
  base = {};
  return reinterpret(tracing::apply(code, operands, attributes), map.source, shape);
}

}  // namespace

ir::Tensor read_strided(const ir::Tensor& base, const ViewMap& map) {
  const Strided strided(map);
  const ir::Tensor units =
      map.is_whole() ? base : ir::read_view(as_vector(base, map.unit), strided.view, strided.units);
  return as_elements(units, map.source, map.dtype, strided.shape);
}

DataRef try_read_window(const ir::Tensor& base, const ViewMap& map) {
  const std::size_t rank = map.axes.size();
  if (map.frame.size() != rank || map.is_whole() || !product(map.frame).is(base.count())) return {};
  if (map.dtype != base.dtype() || map.unit != map.dtype || map.source != map.dtype) return {};
  ir::Extents frame, starts, extents;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    frame.push_back(map.frame[axis].known());
    starts.push_back(map.starts[axis].known());
    extents.push_back(map.axes[axis].extent.known());
    if (!std::ranges::equal(map.axes[axis].steps, step_along(axis, rank)) || starts[axis] < 0 ||
        starts[axis] + extents[axis] > frame[axis])
      return {};
  }
  return data_of(ir::postponed(map.dtype, extents, ir::Window{base.reshaped(frame), starts, extents}));
}

void write_strided(ir::Tensor& base, const ViewMap& map, const ir::Tensor& elements) {
  const ir::Extents shape(base.shape());
  if (map.is_whole()) {
    base = as_elements(elements, map.dtype, map.source, shape);
    return;
  }
  const Strided strided(map);
  const ir::Tensor source = as_dtype(elements, map.unit, strided.units);
  base.mutable_data();  // It may have to copy, and so fail.
  base = as_vector(base, map.unit);
  ir::write_view(base, strided.view, source);
  base = as_dtype(base, map.source, shape);
}

DataRef read_mapped(const DataRef& base, const ViewMap& map) {
  const Dims dims = map.dims();
  if (map.is_whole()) return reinterpret(base, map.dtype, dims);
  const std::optional<Box> box = Box::of(map);
  if (!box || (has_no_elements(dims) && !has_no_elements(box->extents)))
    return reshape(read_picked(base, map, everything()), dims);
  DataRef data = reinterpret(base, map.unit, map.frame);
  if (!same(box->extents, map.frame) || std::ranges::any_of(box->steps, [](std::int64_t step) { return step != 1; }) ||
      !same(map.starts, Dims(map.frame.size()))) {
    std::vector<DataRef> operands = with_dims(with_dims({data}, map.starts), box->extents);
    data = tracing::apply(Slice, operands, {.ints = box->steps});
  }
  if (!std::ranges::is_sorted(box->order)) data = transpose(reshape(data, box->split), box->order);
  return reinterpret(broadcast(reshape(data, box->compact), box->full), map.dtype, dims);
}

DataRef write_mapped(DataRef base, const ViewMap& map, const DataRef& elements) {
  if (map.is_whole()) return reinterpret(elements, map.source, dims_of(base));
  if (has_no_elements(map.dims())) return base;
  const std::optional<Box> box = Box::of(map);
  if (!box || !same(box->compact, box->full)) return write_picked(std::move(base), map, everything(), elements);
  DataRef units = reinterpret(elements, map.unit);
  if (!std::ranges::is_sorted(box->order)) {
    Dims moving;
    for (const std::int64_t axis : box->order) moving.push_back(box->split[axis]);
    units = transpose(reshape(units, moving), ir::inverse_permutation(box->order));
  }
  return update(std::move(base), map, map.frame, Update, with_dims({reshape(units, box->extents)}, map.starts),
                {.ints = box->steps});
}

DataRef read_picked(const DataRef& base, const ViewMap& map, const Picks& picks) {
  return reinterpret(apply(Gather, {reinterpret(base, map.unit, {product(map.frame)}), positions_of(map, picks)}),
                     map.dtype);
}

DataRef write_picked(DataRef base, const ViewMap& map, const Picks& picks, const DataRef& elements) {
  const DataRef positions = positions_of(map, picks);
  return update(std::move(base), map, {product(map.frame)}, Scatter,
                {positions, reinterpret(elements, map.unit, dims_of(positions))});
}

}  // namespace msc::tracing
