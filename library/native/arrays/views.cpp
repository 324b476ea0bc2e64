// Natives that make views, and that tell how an array lies in memory.
#include <numeric>

#include "frontend/objects/iterators.h"
#include "library/native/arrays/memory_order.h"
#include "library/native/arrays/natives.h"
#include "middle/specialize/trace/trace.h"
#include "middle/specialize/trace/view_map.h"

namespace msc::arrays {
namespace {

constexpr std::string_view kCannotReshape = "cannot reshape array of size {} into shape {}";

using tracing::Trace;
using tracing::ViewMap;

py::Class* class_of_views(const Array& array) { return class_of(family_of(array)); }

// Whether its extents and strides are known, which decide whether it is dense and how it reshapes.
bool has_known_layout(const ViewMap& map) {
  return std::ranges::all_of(
      map.axes, [&](const ViewMap::Axis& axis) { return axis.extent.is_known() && map.stride(axis).is_known(); });
}

// Replaces an extent of -1. Symbolic factors that both shapes have cancel, so the rest may still be static.
void infer_extent(Dims from, Dims& to) {
  const auto is_open = [](const Int& extent) { return extent.is(-1); };
  const auto open = std::ranges::find_if(to, is_open);
  if (open == to.end()) return;
  if (std::ranges::count_if(to, is_open) > 1) py::raise("ValueError", "only one dimension of a shape can be -1");
  const Value details[] = {product(from).value(), tuple_of(to)};
  Dims divisors;
  for (const Int& extent : to) {
    if (is_open(extent)) continue;
    const auto twin = std::ranges::find_if(from, [&](const Int& x) { return !x.is_known() && same(x, extent); });
    if (twin == from.end()) {
      divisors.push_back(extent);
    } else {
      from.erase(twin);
    }
  }
  const Int divisor = product(divisors);
  const Int known_part = std::accumulate(from.begin(), from.end(), Int(1), [](const Int& total, const Int& x) {
    return x.is_known() ? total * x : total;
  });
  if (divisor.is_known() && divisor.known() > 0 && known_part.known() % divisor.known() == 0) {
    std::erase_if(from, [](const Int& extent) { return extent.is_known(); });
    *open = product(from) * floor_div(known_part, divisor);
    return;
  }
  *open = floor_div(product(from), max(divisor, 1));
  tracing::require(equal(*open * divisor, product(from)).value(), "ValueError", kCannotReshape,
                   {details[0], details[1]});
}

// A view may leave compiled code unread, and then no Reshape has checked extents that come at run time.
void require_one_size(const Dims& from, const Dims& to) {
  Int size = product(to);
  for (const Int& extent : to) size = pick(less(extent, 0), -1, size);
  tracing::require(equal(size, product(from)).value(), "ValueError", kCannotReshape,
                   {product(from).value(), tuple_of(to)});
}

Dims new_shape(Array& array, const Value& shape) {
  const Dims own = array.dims();
  Dims dims = dims_from(shape);
  infer_extent(own, dims);
  const auto count = [](const Dims& extents) {
    ir::Extents known;
    for (const Int& extent : extents) known.push_back(extent.is_known() && extent.known() >= 0 ? extent.known() : -1);
    return ir::count_of(known);
  };
  if (count(dims) >= 0 && count(own) >= 0 && count(dims) != count(own)) require_one_size(own, dims);
  // The primitive raises now, and not when the view is first read.
  if (dims.size() > ir::kMaxRank || count(dims) < 0 || count(dims) != count(own)) reshape(array.read(), dims);
  return dims;
}

Value reshape_view(Array& array, const py::Args& args) {
  const Dims dims = new_shape(array, unpack(args, "reshape", 1, "shape")[0]);
  const ViewMap own = array.map();
  if (std::optional<ViewMap> map = own.reshaped(dims)) {
    const py::Ref<Array> view = array.view(class_of_views(array), std::move(*map));
    if (py::staging && view->base()) require_one_size(own.dims(), dims);
    return view;
  }
  DataRef copy = reshape(array.read(), dims);
  if (has_known_layout(own) && is_static(copy)) return make_array(family_of(array), std::move(copy));
  return array.stand_in_for_view(class_of_views(array), std::move(copy));
}

Value set_shape(Array& array, const py::Args& args) {
  std::optional<ViewMap> map = array.map().reshaped(new_shape(array, unpack(args, "shape", 1, "shape")[0]));
  if (!map) py::raise("AttributeError", "this view cannot take that shape in place: use reshape(), which copies");
  array.set_map(std::move(*map));
  return Value::none();
}

Value transpose_view(Array& array, const py::Args& args) {
  const auto [axes] = unpack(args, "transpose", 0, "axes");
  const ViewMap map = array.map();
  const std::size_t rank = map.axes.size();
  std::vector<std::int64_t> identity(rank);
  std::iota(identity.begin(), identity.end(), 0);
  std::vector<std::int64_t> order(identity.rbegin(), identity.rend());
  if (is_given(axes)) {
    order.clear();
    for (const Int& axis : dims_from(axes)) order.push_back(static_cast<std::int64_t>(axis_from(axis.value(), rank)));
    if (!std::ranges::is_permutation(order, identity))
      py::raise("ValueError", "{} is not a permutation of {} axes", py::repr(axes), rank);
  }
  return array.view(class_of_views(array), map.transposed(order));
}

Value broadcast_view(Array& array, const py::Args& args) {
  const auto [shape, is_read_only] = unpack(args, "broadcast_view", 2, "shape", "is_read_only");
  const Dims own = array.dims();
  const Dims dims = dims_from(shape);
  const auto require = [&](const Int& holds) {
    tracing::require(holds.value(), "ValueError", "could not broadcast shape {} into shape {}",
                     {tuple_of(own), tuple_of(dims)});
  };
  require(tracing::less(std::ssize(own), std::ssize(dims) + 1));
  std::vector<ViewMap::Axis> axes;
  for (const Int& extent : dims) {
    const std::size_t from_end = dims.size() - axes.size();
    const Int given = from_end <= own.size() ? own[own.size() - from_end] : 1;
    const bool stays = from_end <= own.size() && (same(given, extent) || !py::is_true(equal(given, 1).value()));
    require(stays ? equal(given, extent) : less(-1, extent));
    axes.push_back({extent, tracing::step_along(own.size() - from_end, own.size(), stays && !given.is(1) ? 1 : 0)});
  }
  return array.view(class_of_views(array), array.map().then(Dims(own.size()), axes), {py::is_true(is_read_only)});
}

// Whether a copy may be standing in for it, so that map() is not the truth.
bool may_stand_in(const Array& array) {
  return py::staging && !Trace::current()->has_exact_views && family_of(array) == Family::Tensor &&
         !tracing::dialect_has(&tracing::Dialect::copies_views);
}

ViewMap true_map(Array& array) {
  if (may_stand_in(array)) Trace::current()->require_exact_views();
  return array.map();
}

std::int64_t unit_size(const ViewMap& map) { return static_cast<std::int64_t>(ir::size_of(map.unit)); }

Value strided_view(Array& array, const py::Args& args) {
  const auto [shape, strides, is_read_only] = unpack(args, "strided_view", 3, "shape", "strides", "is_read_only");
  const Dims dims = dims_from(shape);
  const Dims steps = dims_from(strides);
  if (dims.size() != steps.size() || dims.size() > ir::kMaxRank)
    py::raise("ValueError", "an array needs a stride for each of at most {} dimensions", ir::kMaxRank);
  ViewMap map = true_map(array);
  map.axes.clear();
  map = map.flattened().value();
  std::int64_t lowest = 0, highest = map.width() - 1;
  bool overflows = false;
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    const std::int64_t extent = py::to_int(dims[axis].value());
    const std::int64_t bytes = py::to_int(steps[axis].value());
    if (extent < 0) py::raise("ValueError", "negative dimensions are not allowed");
    if (bytes % unit_size(map) != 0) py::raise("NotImplementedError", "msc needs strides of whole elements");
    map.axes.push_back({extent, {bytes / unit_size(map)}});
    std::int64_t& bound = bytes < 0 ? lowest : highest;
    std::int64_t reach = 0;
    overflows |= __builtin_mul_overflow(extent - 1, bytes / unit_size(map), &reach);
    overflows |= __builtin_add_overflow(bound, reach, &bound);
  }
  const Int is_outside =
      overflows ? 1 : either(less(map.starts[0] + lowest, 0), less(map.frame[0] - map.starts[0] - 1, highest));
  if (!has_no_elements(dims)) {
    if (py::staging && is_outside.is(1)) Trace::current()->require_exact_views();  // It may have a larger base.
    tracing::require(equal(is_outside, 0).value(), "ValueError", "these strides reach outside the array's memory");
  }
  return array.view(class_of_views(array), std::move(map), {py::is_true(is_read_only)});
}

Value strides(Array& array, const py::Args& args) {
  const auto [in_bytes] = unpack(args, "view_strides", 0, "in_bytes");
  const ViewMap map = true_map(array);
  Dims strides;
  for (const ViewMap::Axis& axis : map.axes) {
    const Int units = map.stride(axis);
    strides.push_back(in_bytes.is_bound() && py::is_true(in_bytes) ? units * unit_size(map)
                                                                   : floor_div(units, map.width()));
  }
  return tuple_of(strides);
}

Value is_contiguous(Array& array, const py::Args& /*args*/) {
  const ViewMap map = true_map(array);
  const bool is_dense = map.is_dense();
  if (!is_dense && !has_known_layout(map))
    py::escape("it needs the memory layout of an array whose shape comes at run time");
  return Value::boolean(is_dense);
}

Value contiguous(Array& array, const py::Args& /*args*/) {
  if (const ViewMap map = array.map(); !may_stand_in(array)) {
    if (map.is_dense()) return &array;
    if (has_known_layout(map)) return make_array(family_of(array), array.read());
  }
  return array.stand_in_for_view(class_of_views(array), array.read());
}

Value memory_of(Array& array, const py::Args& /*args*/) {
  if (py::staging) Trace::current()->require_exact_views();
  const ViewMap map = array.map();
  return py::make_tuple({&array.root(), (map.offset() * unit_size(map)).value()});
}

}  // namespace

void define_views(py::Module& module) {
  define_on_array(module, "reshape", reshape_view);
  define_on_array(module, "set_shape", set_shape);
  define_on_array(module, "transpose", transpose_view);
  define_on_array(module, "broadcast_view", broadcast_view);
  define_on_array(module, "strided_view", strided_view);
  define_on_array(module, "retyped_view", [](Array& array, const py::Args& args) -> Value {
    const DType dtype = dtype_from(unpack(args, "retyped_view", 1, "dtype")[0]);
    return array.view(class_of_views(array), array.map().retyped(dtype));
  });
  define_on_array(module, "part_view", [](Array& array, const py::Args& args) -> Value {
    const bool is_imaginary = py::is_true(unpack(args, "part_view", 1, "is_imaginary")[0]);
    if (!ir::is_complex(array.dtype())) py::raise("TypeError", "part_view() needs a complex array");
    return array.view(class_of_views(array), array.map().part(is_imaginary ? 1 : 0));
  });
  module.function("alias", [](const py::Args& args) -> Value {
    const auto [cls, x, is_detached] = unpack(args, "alias", 2, "cls", "x", "is_detached");
    return array_argument(x, "alias")
        .alias(class_argument(cls), {.is_detached = is_detached.is_bound() && py::is_true(is_detached)});
  });

  define_on_array(module, "view_strides", strides);
  define_on_array(module, "is_contiguous", is_contiguous);
  define_on_array(module, "contiguous", contiguous);
  define_on_array(module, "axis_order", [](Array& array, const py::Args&) {
    const std::vector<std::int64_t> order = axis_order(array);
    return order.empty() ? Value::none() : tuple_of(Dims(order.begin(), order.end()));
  });
  define_on_array(module, "memory_of", memory_of);
  define_on_array(module, "is_read_only",
                  [](Array& array, const py::Args&) { return Value::boolean(array.is_read_only()); });
  define_on_array(module, "set_read_only", [](Array& array, const py::Args& args) {
    array.set_read_only(py::is_true(unpack(args, "set_read_only", 1, "is_read_only")[0]));
    return Value::none();
  });
}

}  // namespace msc::arrays
