#include "library/native/arrays/selection.h"

#include <limits>

#include "frontend/objects/iterators.h"
#include "library/native/arrays/promotion.h"

namespace msc::arrays {
namespace {

using enum Opcode;
using py::operator""_name;

struct Item {
  enum class Kind : std::uint8_t { Integer, Slice, NewAxis, Ellipsis, Indices, Mask };

  Kind kind;
  Value value;   // Of an Integer or a Slice.
  DataRef data;  // Of Indices or a Mask.
  bool from_array = false;

  std::size_t axes_used() const {
    return kind == Kind::Mask ? data->rank() : kind == Kind::NewAxis || kind == Kind::Ellipsis ? 0 : 1;
  }
};

[[noreturn]] void reject_index() {
  py::raise("IndexError",
            "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean "
            "arrays are valid indices");
}

Item item_from(const Value& value) {
  using enum Item::Kind;
  if (value.is_int()) return {Integer, value};
  if (value.is(py::Kind::Slice)) return {Slice, value};
  if (value.is_none()) return {NewAxis};
  if (value.identical(py::ellipsis())) return {Ellipsis};
  const py::Class* cls = py::class_of(value);
  const bool is_array = value.is(py::Kind::Array);
  if (is_array || cls == py::types.boolean || value.is(py::Kind::List) || value.is(py::Kind::Tuple) ||
      value.is(py::Kind::Range)) {
    const DataRef data = data_from(value, Family::NumPy);
    if (data->dtype() == DType::Bool) return {Mask, {}, data};
    if (ir::is_float(data->dtype()) && (is_array || ir::count_of(data->shape()) != 0)) {
      if (!is_array || data->rank() == 0) reject_index();
      py::raise("IndexError", "arrays used as indices must be of integer (or boolean) type");
    }
    // The position is no function of the index, whose own gradient ends here.
    const DataRef indices = cast(tracing::is_tracing() ? apply(StopGradient, {data}) : data, DType::I64);
    return data->rank() == 0 ? Item{Integer, tracing::to_number(indices), {}, true}
                             : Item{Indices, {}, indices, is_array};
  }
  if (!cls->lookup("__index__"_name).is_bound() && cls != py::types.integer) reject_index();
  return {Integer, value};
}

class Resolver {
 public:
  Resolver(const Dims& shape, Family family, Access access) : shape_(shape), family_(family), access_(access) {
    result_.starts.reserve(shape.size());
    result_.extents.reserve(shape.size());
    result_.steps.reserve(shape.size());
  }

  Selection run(std::span<const Item> items) && {
    using enum Item::Kind;
    std::size_t used = 0;
    for (const Item& item : items) used += item.axes_used();
    if (used > shape_.size())
      py::raise("IndexError", "too many indices for array: array is {}-dimensional, but {} were indexed", shape_.size(),
                used);
    if (std::ranges::count(items, Ellipsis, &Item::kind) > 1)
      py::raise("IndexError", "an index can only have a single ellipsis ('...')");

    if (access_ == Access::Write && std::ranges::any_of(items, has_late_step) && std::ranges::all_of(items, is_plain))
      return std::move(*this).run_strided(items);

    for (const Item& item : items) {
      note_placement(item.kind == Integer || item.kind == Indices || item.kind == Mask);
      switch (item.kind) {
        case Integer: add_integer(item); break;
        case Slice: add_slice(*item.value.as<py::Slice>()); break;
        case NewAxis: result_.dims.emplace_back(1); break;
        case Ellipsis: add_whole(shape_.size() - used); break;
        case Indices: add_indices(item); break;
        case Mask: add_mask(item.data); break;
      }
    }
    add_whole(shape_.size() - axis());
    result_.is_element = result_.dims.empty() && items.size() == used;
    return std::move(result_);
  }

 private:
  static bool is_plain(const Item& item) { return item.kind == Item::Kind::Integer || item.kind == Item::Kind::Slice; }

  static bool has_late_step(const Item& item) {
    const auto* slice = item.value.as<py::Slice>();
    return slice && py::staging && !slice->step().is_none() && !Int::from(slice->step()).is_known();
  }

  // A window's steps are constants. So where one comes at run time, each slice picks its positions, on an axis of its
  // own.
  Selection run_strided(std::span<const Item> items) && {
    for (const Item& item : items) {
      if (item.kind == Item::Kind::Integer) {
        add_integer(item);
        continue;
      }
      const Int extent = shape_[axis()];
      const auto [start, length, step] = stride_of(*item.value.as<py::Slice>());
      if (result_.positions) {
        Dims dims = dims_of(result_.positions);
        dims.emplace_back(1);
        result_.positions = reshape(result_.positions, dims);
      }
      pick_from(extent, apply_broadcasting(
                            Add, {apply_broadcasting(Mul, {apply(Iota, {length.data()}), step.data()}), start.data()}));
      cover(extent);
    }
    add_whole(shape_.size() - axis());
    return std::move(result_);
  }

  std::size_t axis() const { return result_.starts.size(); }

  // As in NumPy, picked axes stay in place if their indices are adjacent, and otherwise go first.
  void note_placement(bool picks) {
    if (picks && !was_picking_) result_.placement = has_picked_ ? 0 : result_.dims.size();
    has_picked_ |= picks;
    was_picking_ = picks;
  }

  void cut(Int start, Int extent, std::int64_t step) {
    result_.is_whole &= start.is(0) && step == 1 && same(extent, shape_[axis()]);
    result_.starts.push_back(std::move(start));
    result_.extents.push_back(std::move(extent));
    result_.steps.push_back(step);
  }

  void cover(const Int& extent) {
    result_.covered_axes.push_back(static_cast<std::int64_t>(axis()));
    cut(0, extent, 1);
  }

  void add_whole(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      result_.dims.push_back(shape_[axis()]);
      cut(0, shape_[axis()], 1);
    }
  }

  std::string_view bounds_error(const Item& item) const {
    if (family_ == Family::NumPy || !item.from_array) return "IndexError";
    return access_ == Access::Read ? "RuntimeError" : "ValueError";
  }

  void require_in_bounds(const Int& holds, const Int& index, const Item& item) const {
    if (holds.is(1)) return;
    tracing::require(holds.value(), bounds_error(item), "index {} is out of bounds for axis {} with size {}",
                     {index.value(), Value::integer(static_cast<std::int64_t>(axis())), shape_[axis()].value()});
  }

  void add_integer(const Item& item) {
    const Int index = Int::from(item.value);
    const Int& extent = shape_[axis()];
    const Int start = pick(less(index, 0), index + extent, index);
    require_in_bounds(equal(either(less(start, 0), less(extent - 1, start)), 0), index, item);
    cut(start, 1, 1);
  }

  struct Stride {
    Int start, length, step;
  };

  Stride stride_of(const py::Slice& slice) const {
    for (const Value& part : {slice.start(), slice.stop(), slice.step()}) {
      auto* array = part.as<Array>();
      if (py::class_of(part) == py::types.real || (array && family_ == Family::NumPy && ir::is_float(array->dtype())))
        py::raise("TypeError", "slice indices must be integers or None or have an __index__ method");
    }
    const Int step =
        slice.step().is_none() ? 1 : max(Int::from(slice.step()), -std::numeric_limits<std::int64_t>::max());
    tracing::require(py::truth(step.value()), "ValueError", "slice step cannot be zero");
    const bool is_forward = tracing::guess(py::truth(less(0, step).value()));
    const Int& extent = shape_[axis()];
    const Int first = is_forward ? 0 : -1;
    const Int last = is_forward ? extent : extent - 1;
    const auto bound = [&](const Value& given, const Int& absent) {
      if (given.is_none()) return absent;
      const Int index = Int::from(given);
      if (index.is(0) && is_forward) return index;
      if (!index.is_known()) return pick(less(index, 0), max(index + extent, first), min(index, last));
      return index.known() < 0 ? max(index + extent, first) : min(index, last);
    };
    const Int start = bound(slice.start(), is_forward ? first : last);
    const Int stop = bound(slice.stop(), is_forward ? last : first);
    Int span = is_forward ? stop - start : start - stop;
    if (!slice.start().is_none() && !slice.stop().is_none()) span = max(span, 0);
    const Int size = is_forward ? step : 0 - step;
    const Int length = size.is(1) ? span : floor_div(span - 1, size) + 1;
    return {length.is(0) ? Int(0) : is_forward ? start : max(start, 0), length, step};
  }

  void add_slice(const py::Slice& slice) {
    const auto [start, length, step] = stride_of(slice);
    result_.dims.push_back(length);
    cut(start, length, py::to_int(step.value()));
  }

  void pick_from(const Int& extent, DataRef positions) {
    result_.picked_axes.push_back(std::ssize(result_.dims));
    result_.dims.push_back(extent);
    if (result_.positions)
      positions = apply_broadcasting(Add, {apply_broadcasting(Mul, {result_.positions, extent.data()}), positions});
    result_.positions = std::move(positions);
  }

  DataRef wrap_known(const Item& item, std::int64_t extent) const {
    ir::Tensor indices = item.data->tensor();
    for (std::int64_t i = 0, count = indices.count(); i < count; ++i) {
      const std::int64_t index = indices.data<std::int64_t>()[i];
      if (index >= 0 && index < extent) continue;
      require_in_bounds(Int(Value::boolean(index >= -extent && index < 0)), index, item);
      indices.mutable_data<std::int64_t>()[i] += extent;
    }
    return tracing::data_of(std::move(indices));
  }

  DataRef wrap_unknown(const Item& item, const Int& extent) const {
    const Dims dims = dims_of(item.data);
    const DataRef zero = broadcast(Int(0).data(), dims);
    const DataRef size = broadcast(extent.data(), dims);
    const DataRef wrapped = apply(Select, {apply(Lt, {item.data, zero}), apply(Add, {item.data, size}), item.data});
    const DataRef outside = apply(Or, {apply(Lt, {wrapped, zero}), apply(Le, {size, wrapped})});
    const DataRef count = apply(Sum, {reshape(cast(outside, DType::I64), {product(dims)})}, {.ints = {0}});
    const Value are_inside = equal(Int(tracing::to_number(reshape(count, {}))), 0).value();
    if (family_ == Family::Tensor) {
      tracing::require(are_inside, bounds_error(item), "an index is out of bounds for axis {} with size {}",
                       {Value::integer(static_cast<std::int64_t>(axis())), extent.value()});
    } else {
      py::choose(are_inside, [&](bool holds) {
        if (!holds) require_first_in_bounds(item, extent);
        return Value::none();
      });
    }
    return wrapped;
  }

  // For indices of which some are out of bounds. It shares no operation with the test, which so stays one kernel.
  void require_first_in_bounds(const Item& item, const Int& extent) const {
    const DataRef flat = reshape(item.data, {product(dims_of(item.data))});
    const DataRef outside = apply(
        Or, {apply_broadcasting(Lt, {flat, (0 - extent).data()}), apply_broadcasting(Lt, {(extent - 1).data(), flat})});
    const DataRef first = apply(Gather, {flat, apply(ArgMax, {cast(outside, DType::I64)}, {.ints = {0}})});
    const Int index(tracing::to_number(first));
    require_in_bounds(equal(either(less(index, 0 - extent), less(extent - 1, index)), 0), index, item);
  }

  void add_indices(const Item& item) {
    const Int& extent = shape_[axis()];
    pick_from(extent, item.data->is_known() && extent.is_known() ? wrap_known(item, extent.known())
                                                                 : wrap_unknown(item, extent));
    cover(extent);
  }

  void add_mask(const DataRef& mask) {
    const Dims dims = dims_of(mask);
    const Dims covered(shape_.begin() + static_cast<std::ptrdiff_t>(axis()),
                       shape_.begin() + static_cast<std::ptrdiff_t>(axis() + dims.size()));
    for (std::size_t i = 0; i < dims.size(); ++i) {
      tracing::require(equal(dims[i], covered[i]).value(), family_ == Family::NumPy ? "IndexError" : "ValueError",
                       "boolean index did not match indexed array along dimension {}; dimension is {} but "
                       "corresponding boolean dimension is {}",
                       {Value::integer(static_cast<std::int64_t>(axis())), covered[i].value(), dims[i].value()});
      cover(covered[i]);
    }
    pick_from(product(covered), apply(Nonzero, {reshape(mask, {product(dims)})}));
  }

  const Dims& shape_;
  Family family_;
  Access access_;
  Selection result_;
  bool has_picked_ = false;
  bool was_picking_ = false;
};

}  // namespace

Selection resolve(const Value& key, const Dims& shape, Family family, Access access) {
  // A tuple of run-time length is a List, and collecting it escapes unless that length is known after all.
  if (key.is(py::Kind::List) && py::is_instance(key, py::types.tuple))
    return resolve(py::make_tuple(py::collect(key)), shape, family, access);
  const auto* tuple = key.as<py::Tuple>();
  if (!tuple) {
    const Item item = item_from(key);
    return Resolver(shape, family, access).run({&item, 1});
  }
  std::vector<Item> items;
  items.reserve(tuple->items().size());
  for (const Value& value : tuple->items()) items.push_back(item_from(value));
  return Resolver(shape, family, access).run(items);
}

}  // namespace msc::arrays
