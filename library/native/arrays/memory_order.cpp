#include "library/native/arrays/memory_order.h"

#include <numeric>

#include "library/native/arrays/extents.h"
#include "library/native/arrays/promotion.h"
#include "middle/specialize/trace/view_map.h"
#include "middle/tensor/strided.h"

namespace msc::arrays {
namespace {

using tracing::ViewMap;
using Order = std::vector<std::int64_t>;

bool is_numpy_view(const Value& value) {
  const auto* array = value.as<Array>();
  return array && array->own_map() && array->own_map()->axes.size() > 1 && family_of(*array) == Family::NumPy;
}

// An array that moves along fewer than two axes is in every order.
bool has_an_order(const ViewMap& map) {
  const auto moves = [&](const ViewMap::Axis& axis) { return !axis.extent.is(1) && !map.stride(axis).is(0); };
  return std::ranges::count_if(map.axes, moves) > 1;
}

// Empty unless there is one. Shapes that may not broadcast are left as they are, for the error to name.
Order common_order(std::span<const Value> operands) {
  Order order;
  Dims shape;
  for (const Value& operand : operands) {
    auto* array = operand.as<Array>();
    if (!array) continue;
    if (family_of(*array) != Family::NumPy) return {};
    const ViewMap map = array->map();
    if (has_an_order(map)) {
      Order own = axis_order(*array);
      if (own.empty() || (!order.empty() && own != order)) return {};
      order = std::move(own);
    }
    const Dims dims = map.dims();
    const auto fit = [](const Int& a, const Int& b) { return a.is(1) || b.is(1) || same(a, b); };
    const auto count = std::min(std::ssize(dims), std::ssize(shape));
    if (!std::equal(dims.end() - count, dims.end(), shape.end() - count, fit)) return {};
    shape = broadcast_dims(shape, dims);
  }
  return shape.size() == order.size() ? order : Order();
}

Value transposed(Array& array, const Order& order) {
  Dims dims = array.dims();
  dims.insert(dims.begin(), order.size() - dims.size(), 1);
  return array.view(class_of(Family::NumPy), array.map().reshaped(dims).value().transposed(order));
}

}  // namespace

Order axis_order(Array& array) {
  array.did_read();
  const ViewMap* map = array.own_map();
  if (!map) return {};
  Order places, strides;
  for (const ViewMap::Axis& axis : map->axes) {
    const Int stride = map->stride(axis);
    if (!stride.is_known()) return {};
    if (!axis.extent.is(1)) places.push_back(std::ssize(strides));
    strides.push_back(axis.extent.is(1) ? 0 : std::abs(stride.known()));
  }
  const auto stride_of = [&](std::int64_t axis) { return strides[axis]; };
  if (std::ranges::is_sorted(places, std::greater(), stride_of)) return {};
  Order sorted = places, order(strides.size());
  std::ranges::stable_sort(sorted, std::greater(), stride_of);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 0; i < places.size(); ++i) order[places[i]] = sorted[i];
  return order;
}

Value try_in_memory_order(std::span<const Value> operands, FunctionRef<Value(std::span<const Value>)> compute) {
  const auto is_out_of_order = [](const Value& value) {
    return is_numpy_view(value) && !axis_order(*value.as<Array>()).empty();
  };
  if (std::ranges::none_of(operands, is_out_of_order)) return {};
  std::vector<Value> turned(operands.begin(), operands.end());
  for (Value& value : turned) {
    if (value.is(py::Kind::Array)) continue;
    const std::optional<Operand> operand = operand_from(value, Family::NumPy);
    if (!operand) return {};
    if (operand->data) value = make_array(Family::NumPy, operand->data);
  }
  const Order order = common_order(turned);
  if (order.empty()) return {};
  for (Value& operand : turned) {
    auto* array = operand.as<Array>();
    if (array && array->rank() > 0) operand = make_array(Family::NumPy, transposed(*array, order).as<Array>()->read());
  }
  return transposed(*compute(turned).as<Array>(), ir::inverse_permutation(order));
}

}  // namespace msc::arrays
