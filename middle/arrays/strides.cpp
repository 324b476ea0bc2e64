#include "middle/arrays/strides.h"

#include "middle/arrays/natives.h"

namespace msc::arrays {
namespace {

Layout dense(ir::Shape shape) {
  Layout layout{{shape.begin(), shape.end()}, std::vector<std::int64_t>(shape.size(), 1)};
  for (std::size_t axis = shape.size(); axis-- > 1;) layout.strides[axis - 1] = layout.strides[axis] * shape[axis];
  return layout;
}

std::optional<Layout> after(Layout layout, const tracing::ViewStep& step) {
  std::vector<std::int64_t> numbers;
  for (const DataRef& operand : step.operands) {
    if (!operand->is_known()) return {};
    numbers.push_back(operand->tensor().int_at(0));
  }
  if (step.code == Opcode::Reshape) return layout.reshaped(numbers);
  const Layout before = layout;
  for (std::size_t axis = 0; axis < layout.shape.size(); ++axis) {
    const std::int64_t setting = step.attributes.ints[axis];
    const bool slices = step.code == Opcode::Slice;
    layout.shape[axis] = slices ? numbers[layout.shape.size() + axis] : before.shape[setting];
    layout.strides[axis] = slices ? before.strides[axis] * setting : before.strides[setting];
  }
  return layout;
}

}  // namespace

// From the innermost axis outward, each new axis takes its elements from a run that is evenly spaced.
std::optional<Layout> Layout::reshaped(ir::Shape to) const {
  Layout result = dense(to);
  if (std::ranges::count(shape, 0) > 0) return result;
  std::size_t source = shape.size();
  std::int64_t left = 1, stride = 1;
  for (std::size_t axis = to.size(); axis-- > 0;) {
    while (left % to[axis] != 0) {
      if (shape[--source] == 1) continue;
      if (left == 1) stride = strides[source];
      if (strides[source] != stride * left) return {};
      left *= shape[source];
    }
    result.strides[axis] = stride;
    stride *= to[axis];
    left /= to[axis];
  }
  return result;
}

std::optional<Layout> layout_of_view(Array& array) {
  if (!array.base() || tracing::is_tracing()) return {};
  std::optional<Layout> layout = dense(array.base()->read()->shape());
  for (const tracing::ViewStep& step : array.steps())
    if (layout) layout = after(std::move(*layout), step);
  return layout;
}

void define_strides(py::Module& module) {
  module.function("view_strides", [](const py::Args& args) {
    const std::optional<Layout> layout = layout_of_view(array_argument(unpack(args, "strides", 1, "x")[0], "strides"));
    return layout ? tuple_of(Dims(layout->strides.begin(), layout->strides.end())) : Value::none();
  });
  module.function("is_contiguous", [](const py::Args& args) {
    Array& array = array_argument(unpack(args, "is_contiguous", 1, "x")[0], "is_contiguous");
    const std::optional<Layout> layout = layout_of_view(array);
    if (!layout || std::ranges::count(layout->shape, 0) > 0) return Value::boolean(true);
    const Layout wanted = dense(layout->shape);
    for (std::size_t axis = 0; axis < wanted.shape.size(); ++axis)
      if (wanted.shape[axis] > 1 && wanted.strides[axis] != layout->strides[axis]) return Value::boolean(false);
    return Value::boolean(true);
  });
}

}  // namespace msc::arrays
