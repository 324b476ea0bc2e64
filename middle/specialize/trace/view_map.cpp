#include "middle/specialize/trace/view_map.h"

#include <cstring>

#include "frontend/objects/staging.h"

namespace msc::tracing {
namespace {

using ir::DType;
using Axis = ViewMap::Axis;

// A step may be huge only on an axis that never takes it, so overflow does no harm.
void add_scaled(ir::Extents& sum, const ir::Extents& steps, std::int64_t factor) {
  for (std::size_t i = 0; i < steps.size(); ++i)
    sum[i] = static_cast<std::int64_t>(sum[i] + static_cast<std::uint64_t>(steps[i]) * factor);
}

ir::Extents scaled(const ir::Extents& steps, std::int64_t factor) {
  ir::Extents result = step_along(0, steps.size(), 0);
  add_scaled(result, steps, factor);
  return result;
}

template <class Position>
Int in_memory(const Dims& frame, const Position& position) {
  Int sum = 0;
  for (std::size_t i = 0; i < frame.size(); ++i) sum = (sum.is(0) ? sum : sum * frame[i]) + position[i];
  return sum;
}

bool is_empty(const ViewMap& map) {
  return std::ranges::any_of(map.axes, [](const Axis& axis) { return axis.extent.is(0); });
}

// From the innermost axis outward, each new axis takes its elements from a run that is evenly spaced.
std::optional<ViewMap> regrouped(const ViewMap& map, const Dims& to) {
  std::vector<Axis> axes(to.size());
  auto from = map.axes.rbegin();
  const auto skip_ones = [&] {
    from = std::find_if(from, map.axes.rend(), [](const Axis& axis) { return !axis.extent.is(1); });
    return from != map.axes.rend();
  };
  ir::Extents steps = step_along(map.frame.size() - 1, map.frame.size(), map.width());
  std::int64_t left = 1;  // Of the run.
  for (std::size_t axis = to.size(); axis-- > 0;) {
    if (!to[axis].is_known()) {
      if (left != 1 || !skip_ones() || !same(from->extent, to[axis])) return {};
      axes[axis] = *from++;
      continue;
    }
    const std::int64_t extent = to[axis].known();
    if (extent == 0) return {};
    for (; left % extent != 0; left *= (from++)->extent.known()) {
      if (!skip_ones() || !from->extent.is_known()) return {};
      if (left == 1) steps = from->steps;
      if (!std::ranges::equal(from->steps, scaled(steps, left))) return {};
    }
    axes[axis] = {extent, steps};
    steps = scaled(steps, extent);
    left /= extent;
  }
  if (left != 1 || skip_ones()) return {};
  return ViewMap{map.frame, map.starts, std::move(axes), map.source, map.unit, map.dtype};
}

}  // namespace

ir::Extents step_along(std::size_t axis, std::size_t rank, std::int64_t step) {
  ir::Extents steps;
  for (std::size_t i = 0; i < rank; ++i) steps.push_back(i == axis ? step : 0);
  return steps;
}

ViewMap ViewMap::whole(Dims shape, DType dtype) {
  const std::size_t rank = shape.size();
  require_rank(rank);
  ViewMap map{std::move(shape), Dims(rank), {}, dtype, dtype, dtype};
  map.axes.reserve(rank);
  for (std::size_t axis = 0; axis < rank; ++axis) map.axes.push_back({map.frame[axis], step_along(axis, rank)});
  return map;
}

Dims ViewMap::dims() const {
  Dims dims;
  dims.reserve(axes.size());
  for (const Axis& axis : axes) dims.push_back(axis.extent);
  return dims;
}

bool ViewMap::is_known() const {
  return std::ranges::all_of(frame, &Int::is_known) && std::ranges::all_of(starts, &Int::is_known) &&
         std::ranges::all_of(axes, &Int::is_known, &Axis::extent);
}

bool ViewMap::is_whole() const {
  if (width() != 1 || !std::ranges::all_of(starts, [](const Int& start) { return start.is(0); })) return false;
  std::size_t next = 0;
  const auto skip_ones = [&] {
    while (next < frame.size() && frame[next].is(1)) ++next;
    return next < frame.size();
  };
  for (const Axis& axis : axes) {
    if (axis.extent.is(1)) continue;
    if (!skip_ones() || !std::ranges::equal(axis.steps, step_along(next, frame.size())) ||
        !same(axis.extent, frame[next++]))
      return false;
  }
  return !skip_ones();
}

bool ViewMap::is_dense() const {
  if (is_empty(*this) || is_whole()) return true;
  Int run = width();
  for (std::size_t axis = axes.size(); axis-- > 0;) {
    if (axes[axis].extent.is(1)) continue;
    if (!same(stride(axes[axis]), run)) return false;
    run = run * axes[axis].extent;
  }
  return true;
}

Int ViewMap::offset() const { return in_memory(frame, starts); }

Int ViewMap::stride(const Axis& axis) const { return in_memory(frame, axis.steps); }

ViewMap ViewMap::then(std::span<const Int> inner_starts, std::span<const Axis> inner_axes) const {
  require_rank(inner_axes.size());
  ViewMap map{frame, starts, {}, source, unit, dtype};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::size_t i = 0; i < frame.size() && !inner_starts[axis].is(0); ++i)
      if (axes[axis].steps[i] != 0) map.starts[i] = map.starts[i] + inner_starts[axis] * axes[axis].steps[i];
  }
  map.axes.reserve(inner_axes.size());
  for (const Axis& inner : inner_axes) {
    Axis& made = map.axes.emplace_back(inner.extent, step_along(0, frame.size(), 0));
    for (std::size_t axis = 0; axis < axes.size(); ++axis) add_scaled(made.steps, axes[axis].steps, inner.steps[axis]);
  }
  return map;
}

ViewMap ViewMap::sliced(const Dims& inner_starts, const Dims& extents, std::span<const std::int64_t> steps) const {
  std::array<Axis, ir::kMaxRank> inner;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    inner[axis] = {extents[axis], step_along(axis, axes.size(), steps[axis])};
  return then(inner_starts, std::span(inner).first(axes.size()));
}

ViewMap ViewMap::transposed(std::span<const std::int64_t> order) const {
  ViewMap map = *this;
  for (std::size_t axis = 0; axis < order.size(); ++axis) map.axes[axis] = axes[order[axis]];
  return map;
}

std::optional<ViewMap> ViewMap::reshaped(const Dims& to) const {
  require_rank(to.size());
  if (is_whole()) {
    ViewMap map = whole(to, dtype);
    map.source = source;
    map.unit = unit;
    return map;
  }
  if (is_empty(*this)) {
    ViewMap map{frame, starts, {}, source, unit, dtype};
    for (const Int& extent : to) map.axes.push_back({extent, step_along(0, frame.size(), 0)});
    if (is_empty(map)) return map;
  }
  if (std::optional<ViewMap> map = regrouped(*this, to)) return map;
  const std::optional<ViewMap> flat = flattened();
  return flat ? regrouped(*flat, to) : std::nullopt;
}

std::optional<ViewMap> ViewMap::flattened() const {
  ViewMap map{{product(frame)}, {offset()}, {}, source, unit, dtype};
  for (const Axis& axis : axes) {
    const Int step = stride(axis);
    if (!step.is_known()) return {};
    map.axes.push_back({axis.extent, {step.known()}});
  }
  return map;
}

ViewMap ViewMap::retyped(DType to) const {
  const auto old_size = static_cast<std::int64_t>(ir::size_of(dtype));
  const auto size = static_cast<std::int64_t>(ir::size_of(to));
  const auto unit_size = static_cast<std::int64_t>(ir::size_of(unit));
  std::optional<ViewMap> map = size == old_size ? *this : flattened();
  if (!map) py::escape("it views an array whose shape comes at run time as another dtype");
  map->dtype = to;
  if (size <= unit_size) map->unit = to;
  if (size == old_size) return *map;

  if (axes.empty())
    py::raise("ValueError", "Changing the dtype of a 0d array is only supported if the itemsize is unchanged");
  Axis& last = map->axes.back();
  if (last.steps[0] != width() && !last.extent.is(1) && !is_empty(*this))
    py::raise("ValueError", "To change to a dtype of a different size, the last axis must be contiguous");
  const Int bytes = last.extent * old_size;
  last.extent = floor_div(bytes, size);
  require(equal(last.extent * size, bytes).value(), "ValueError",
          "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis");
  const std::int64_t ratio = std::max<std::int64_t>(unit_size / size, 1);
  map->frame[0] = map->frame[0] * ratio;
  map->starts[0] = map->starts[0] * ratio;
  for (Axis& axis : map->axes) axis.steps = scaled(axis.steps, ratio);
  last.steps[0] = map->width();
  return *map;
}

ViewMap ViewMap::part(std::int64_t which) const {
  if (frame.size() == ir::kMaxRank) {
    const std::optional<ViewMap> flat = flattened();
    if (!flat) py::escape("it takes a part of a complex array of the highest rank, whose shape comes at run time");
    return flat->part(which);
  }
  ViewMap map = *this;
  map.dtype = ir::part_dtype(dtype);
  if (width() == 1) {
    map.frame.emplace_back(2);
    map.starts.emplace_back(0);
    for (Axis& axis : map.axes) axis.steps.push_back(0);
  }
  if (width() <= 2) map.unit = map.dtype;
  map.starts.back() = map.starts.back() + which * map.width();
  return map;
}

std::optional<ViewMap> ViewMap::through(const ViewMap& outer) const {
  const bool is_retyped = unit != source || dtype != source;
  if (is_retyped && !outer.is_dense()) return {};
  std::optional<ViewMap> map = outer;
  if (is_retyped) map = outer.reshaped({product(outer.dims())}).value().retyped(unit);
  map = map->reshaped(frame);
  if (!map) return {};
  map = map->then(starts, axes);
  map->dtype = dtype;
  return map;
}

void ViewMap::save(std::string& structure, std::vector<py::Value>& numbers) const {
  structure +=
      {static_cast<char>(source), static_cast<char>(unit), static_cast<char>(dtype), static_cast<char>(frame.size())};
  for (const Dims* dims : {&frame, &starts})
    for (const Int& number : *dims) numbers.push_back(number.value());
  for (const Axis& axis : axes) {
    numbers.push_back(axis.extent.value());
    structure.append(reinterpret_cast<const char*>(axis.steps.data()), frame.size() * sizeof(std::int64_t));
  }
}

ViewMap ViewMap::load(std::string_view structure, std::span<const py::Value> numbers) {
  ViewMap map{.source = static_cast<DType>(structure[0]),
              .unit = static_cast<DType>(structure[1]),
              .dtype = static_cast<DType>(structure[2])};
  const std::size_t rank = static_cast<unsigned char>(structure[3]);
  structure.remove_prefix(4);
  for (const py::Value& number : numbers.first(rank)) map.frame.emplace_back(number);
  for (const py::Value& number : numbers.subspan(rank, rank)) map.starts.emplace_back(number);
  for (const py::Value& number : numbers.subspan(2 * rank)) {
    Axis& axis = map.axes.emplace_back(Int(number), step_along(0, rank, 0));
    std::memcpy(&axis.steps[0], structure.data(), rank * sizeof(std::int64_t));
    structure.remove_prefix(rank * sizeof(std::int64_t));
  }
  return map;
}

}  // namespace msc::tracing
