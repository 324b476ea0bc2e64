// Reading and writing through a subscript.
#include <cstring>

#include "middle/arrays/natives.h"
#include "middle/arrays/selection.h"

namespace msc::arrays {
namespace {

using enum Opcode;
using Order = std::vector<std::int64_t>;

Order inverse(const Order& order) {
  Order result(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) result[order[i]] = static_cast<std::int64_t>(i);
  return result;
}

Dims permuted(const Dims& dims, const Order& order) {
  Dims result;
  for (const std::int64_t axis : order) result.push_back(dims[axis]);
  return result;
}

// How the window becomes a table whose rows Gather and Scatter pick, and how the rows become the result.
struct Table {
  explicit Table(const Selection& selection) : order(selection.picked_axes) {
    const Dims& window = selection.dims;
    dims = {product(permuted(window, order))};
    picked = dims_of(selection.positions);
    const auto index_rank = std::ssize(picked);
    for (std::int64_t axis = 0; axis < std::ssize(window); ++axis) {
      if (std::ranges::count(selection.picked_axes, axis) > 0) continue;
      order.push_back(axis);
      dims.push_back(window[axis]);
      picked.push_back(window[axis]);
    }
    const auto before = static_cast<std::int64_t>(selection.placement);
    for (std::int64_t axis = 0; axis < std::ssize(picked); ++axis)
      placed.push_back(axis < before ? axis + index_rank : axis < before + index_rank ? axis - before : axis);
  }

  Order order;   // Of the window's axes, the picked ones first.
  Dims dims;     // Of the table.
  Dims picked;   // Of the rows that are picked.
  Order placed;  // Of their axes in the result.
};

std::vector<DataRef> window_operands(std::vector<DataRef> leading, const Selection& selection) {
  return with_dims(with_dims(std::move(leading), selection.starts), selection.extents);
}

DataRef window_of(const DataRef& data, const Selection& selection) {
  if (selection.is_whole) return reshape(data, selection.dims);
  std::vector<DataRef> operands = window_operands({data}, selection);
  return reshape(apply(Slice, operands, {.ints = selection.steps}), selection.dims);
}

// The flat position of the element that known ints name in concrete data, if that is what the key is.
std::optional<std::int64_t> known_element(const Value& key, const DataRef& data) {
  if (!data->is_known() || tracing::is_tracing()) return {};
  const auto* tuple = key.as<py::Tuple>();
  const std::span<const Value> indices = tuple ? std::span<const Value>(tuple->items()) : std::span(&key, 1);
  if (indices.size() != data->rank()) return {};
  std::int64_t position = 0;
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    const std::int64_t extent = data->shape()[axis];
    if (!indices[axis].is_int() || indices[axis].as_int() < -extent || indices[axis].as_int() >= extent) return {};
    position = position * extent + indices[axis].as_int() + (indices[axis].as_int() < 0 ? extent : 0);
  }
  return position;
}

Value get_item(Array& array, const Value& key) {
  const Family family = family_of(array);
  const FamilyScope scope(family);
  const DataRef data = array.read();
  if (const std::optional<std::int64_t> position = family == Family::NumPy ? known_element(key, data) : std::nullopt) {
    ir::Tensor element = ir::Tensor::uninitialized(data->dtype(), {});
    std::memcpy(element.mutable_data(), data->tensor().data() + *position * element.bytes(), element.bytes());
    return make_result(family, tracing::data_of(std::move(element)));
  }

  const Selection selection = resolve(key, dims_of(data), family, Access::Read);
  if (selection.positions) {
    const Table table(selection);
    const DataRef rows = reshape(transpose(window_of(data, selection), table.order), table.dims);
    return make_array(family, transpose(apply(Gather, {rows, selection.positions}), table.placed));
  }
  if (selection.is_element && family == Family::NumPy) return make_result(family, window_of(data, selection));
  std::vector<tracing::ViewStep> steps;
  if (!selection.is_whole) steps.push_back({Slice, window_operands({}, selection), {.ints = selection.steps}});
  if (!same(selection.dims, selection.extents)) steps.push_back({Reshape, with_dims({}, selection.dims), {}});
  return Array::view(class_of(family), &array, std::move(steps));
}

// Broadcasts, after dropping leading axes of extent 1 that the target lacks.
DataRef fit(const DataRef& value, const Dims& target) {
  Dims dims = dims_of(value);
  while (dims.size() > target.size() && dims.front().is(1)) dims.erase(dims.begin());
  return broadcast(reshape(value, dims), target);
}

// Consumes the target, so that it can be changed in place.
DataRef write_window(Opcode code, DataRef target, const DataRef& window, const Selection& selection) {
  std::vector<DataRef> operands = with_dims({{}, reshape(window, selection.extents)}, selection.starts);
  operands[0] = std::move(target);
  return apply(code, operands, {.ints = selection.steps});
}

// Writes or adds to what a key selects. Whatever can raise does so on construction, before the target is touched.
class Write {
 public:
  Write(const DataRef& target, const Value& key, const Value& value, Family family, bool adds)
      : shape_(dims_of(target)), selection_(resolve(key, shape_, family, Access::Write)), adds_(adds) {
    value_ = data_from(value, family, target->dtype());
    if (!selection_.positions) {
      value_ = fit(value_, selection_.dims);
      return;
    }
    table_.emplace(selection_);
    value_ = transpose(fit(value_, permuted(table_->picked, table_->placed)), inverse(table_->placed));
  }

  DataRef operator()(DataRef& target) const {
    if (!table_) {
      if (selection_.is_whole && !adds_) return reshape(value_, shape_);
      return write_window(adds_ ? AddAt : Update, std::move(target), value_, selection_);
    }
    DataRef window = window_of(target, selection_);
    if (selection_.is_whole) target = {};
    window = scatter(std::move(window));
    return selection_.is_whole ? reshape(window, shape_) : write_window(Update, std::move(target), window, selection_);
  }

 private:
  DataRef scatter(DataRef window) const {
    DataRef operands[] = {reshape(transpose(window, table_->order), table_->dims), selection_.positions, value_};
    window = {};
    const DataRef rows = apply(adds_ ? ScatterAdd : Scatter, operands);
    return transpose(reshape(rows, permuted(selection_.dims, table_->order)), inverse(table_->order));
  }

  Dims shape_;
  Selection selection_;
  bool adds_;
  std::optional<Table> table_;
  DataRef value_;
};

// `x[mask] = number` as a Select, which has no data-dependent shape. Null if the write is not of that form.
DataRef masked_fill(const DataRef& target, const Value& key, const Value& value, Family family) {
  auto* array = key.as<Array>();
  if (!array) return {};
  const DataRef mask = array->read();
  if (mask->dtype() != DType::Bool || !same(dims_of(mask), dims_of(target))) return {};
  const DataRef filler = data_from(value, family, target->dtype());
  if (filler->rank() > 0) return {};
  DataRef operands[] = {mask, filler, target};
  broadcast_together(operands);
  return apply(Select, operands);
}

void set_item(Array& array, const Value& key, const Value& value) {
  const Family family = family_of(array);
  const FamilyScope scope(family);
  if (DataRef filled = masked_fill(array.read(), key, value, family)) return array.write(std::move(filled));
  const Write write(array.read(), key, value, family, /*adds=*/false);
  array.modify(write);
}

}  // namespace

void define_indexing(py::Module& module, py::Class& array) {
  array.method("__getitem__", [](const py::Args& args) {
    args.expect("__getitem__", 2, 2);
    return get_item(array_argument(args[0], "__getitem__"), args[1]);
  });
  array.method("__setitem__", [](const py::Args& args) {
    args.expect("__setitem__", 3, 3);
    set_item(array_argument(args[0], "__setitem__"), args[1], args[2]);
    return Value::none();
  });
  module.function("write", [](const py::Args& args) {
    const auto [x, value] = unpack(args, "write", 2, "x", "value");
    set_item(array_argument(x, "write"), py::ellipsis(), value);
    return Value::none();
  });
  module.function("add_at", [](const py::Args& args) {
    const auto [x, key, value] = unpack(args, "add_at", 3, "x", "key", "value");
    Array& target = array_argument(x, "add_at");
    const Family family = family_of(target);
    const FamilyScope scope(family);
    DataRef data = target.read();
    return make_array(family, Write(data, key, value, family, /*adds=*/true)(data));
  });
}

}  // namespace msc::arrays
