// Reading and writing through a subscript.
#include "library/native/arrays/natives.h"
#include "library/native/arrays/selection.h"
#include "middle/specialize/trace/view_access.h"
#include "middle/tensor/strided.h"

namespace msc::arrays {
namespace {

using enum Opcode;
using tracing::ViewMap;
using Order = std::vector<std::int64_t>;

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

// The window, with an axis for each of the array's.
ViewMap window_map(Array& array, const Selection& selection) {
  return selection.is_whole ? array.map() : array.map().sliced(selection.starts, selection.extents, selection.steps);
}

// What a key with no index arrays selects. Axes of extent 1 come and go without moving an element.
ViewMap selected_map(Array& array, const Selection& selection) {
  ViewMap window = window_map(array, selection);
  return same(selection.dims, selection.extents) ? window : window.reshaped(selection.dims).value();
}

// Whether to find each picked element in the base, and not to copy the window first. Compiled code fuses that copy.
bool picks_few(Array& array, const Selection& selection, const Table& table) {
  constexpr std::int64_t kCostOfAPosition = 8;
  const bool is_copied = array.own_map() || !selection.is_whole || !std::ranges::is_sorted(table.order);
  if (!is_copied || (tracing::is_tracing() && !array.own_map())) return false;
  const Int rows = product(dims_of(selection.positions));
  return rows.is_known() && table.dims[0].is_known() && rows.known() < table.dims[0].known() / kCostOfAPosition;
}

Value get_item(Array& array, const Value& key) {
  const Family family = family_of(array);
  const FamilyScope scope(family);
  if (family == Family::NumPy) {
    const auto* tuple = key.as<py::Tuple>();
    if (DataRef element = array.try_element(tuple ? std::span<const Value>(tuple->items()) : std::span(&key, 1)))
      return make_result(family, std::move(element));
  }

  const Selection selection = resolve(key, array.dims(), family, Access::Read);
  if (selection.positions) {
    const Table table(selection);
    const auto from_window = [&] {
      const DataRef rows = reshape(transpose(window_of(array.read(), selection), table.order), table.dims);
      return apply(Gather, {rows, selection.positions});
    };
    const auto from_base = [&] {
      return reshape(array.read(window_map(array, selection), {selection.covered_axes, selection.positions}),
                     table.picked);
    };
    return make_array(family,
                      transpose(picks_few(array, selection, table) ? from_base() : from_window(), table.placed));
  }
  ViewMap map = selected_map(array, selection);
  if (selection.is_element && family == Family::NumPy) return make_result(family, array.read(map));
  return array.view(class_of(family), std::move(map));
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
  Write(Array& target, const Value& key, const Value& value, bool adds)
      : shape_(target.dims()), selection_(resolve(key, shape_, family_of(target), Access::Write)), adds_(adds) {
    value_ = data_from(value, family_of(target), target.dtype());
    if (selection_.is_element && family_of(target) == Family::NumPy && value_->rank() > 0) {
      tracing::require(equal(product(dims_of(value_)), 1).value(), "ValueError",
                       "setting an array element with a sequence.");
    }
    if (!selection_.positions) {
      value_ = fit(value_, selection_.dims);
      return;
    }
    table_.emplace(selection_);
    value_ = transpose(fit(value_, permuted(table_->picked, table_->placed)), ir::inverse_permutation(table_->placed));
  }

  void store(Array& target) const {
    if (adds_ || (table_ && !picks_few(target, selection_, *table_))) return target.modify(*value_, *this);
    if (!table_) return target.write(selected_map(target, selection_), value_);
    target.write(window_map(target, selection_), {selection_.covered_axes, selection_.positions}, value_);
  }

  // Gives the changed data, for all but a plain write.
  DataRef operator()(DataRef& target) const {
    if (!table_) return write_window(AddAt, std::move(target), value_, selection_);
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
    return transpose(reshape(rows, permuted(selection_.dims, table_->order)), ir::inverse_permutation(table_->order));
  }

  Dims shape_;
  Selection selection_;
  bool adds_;
  std::optional<Table> table_;
  DataRef value_;
};

// `x[mask] = number` as a Select, which has no data-dependent shape. False if the write is not of that form.
bool fill_masked(Array& target, const Value& key, const Value& value) {
  auto* mask = key.as<Array>();
  auto* array = value.as<Array>();
  if (!mask || mask->dtype() != DType::Bool || (array && array->rank() > 0) || !same(mask->dims(), target.dims()))
    return false;
  const DataRef filler = data_from(value, family_of(target), target.dtype());
  if (filler->rank() > 0) return false;
  const DataRef chosen = mask->read();
  target.modify(*filler, [&](DataRef& data) { return apply_broadcasting(Select, {chosen, filler, data}); });
  return true;
}

void set_item(Array& array, const Value& key, const Value& value) {
  const FamilyScope scope(family_of(array));
  if (!fill_masked(array, key, value)) Write(array, key, value, /*adds=*/false).store(array);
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
    const auto [x, key, value, in_place] = unpack(args, "add_at", 3, "x", "key", "value", "in_place");
    Array& target = array_argument(x, "add_at");
    const Family family = family_of(target);
    const FamilyScope scope(family);
    const Write write(target, key, value, /*adds=*/true);
    if (in_place.is_bound() && py::is_true(in_place)) {
      write.store(target);
      return x;
    }
    DataRef data = target.read();
    return make_array(family, write(data));
  });
}

}  // namespace msc::arrays
