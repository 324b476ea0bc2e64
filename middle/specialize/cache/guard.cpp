#include "middle/specialize/cache/guard.h"

namespace msc::specialize {
namespace {

using Expected = Guard::Expected;
using Read = Guard::Read;

class Checker {
 public:
  Checker(const Guard& guard, Binding& binding) : guard_(guard), binding_(binding) {
    binding.registers.resize(guard.register_count);
    binding.arguments.resize(guard.parameter_count);
    binding.tails.clear();
  }

  bool check(const Read& read) {
    if (read.kind == Read::Kind::Pin) return hold(*read.object, read.source);
    Object& source = *binding_.registers[read.source];
    switch (read.kind) {
      case Read::Kind::Identity: return &source == read.object.get();
      case Read::Kind::Attribute: return check_attribute(read, static_cast<py::Instance&>(source));
      case Read::Kind::Whole: return check_whole(read, source);
      case Read::Kind::Tensor: return check_tensor(read, static_cast<Array&>(source));
      case Read::Kind::Tail: return add_tail(read, static_cast<py::List&>(source));
      default: return check_constant(read, static_cast<Array&>(source));
    }
  }

  // The program treats each array as having elements of its own, so it would miss a write that two of them share.
  bool writes_are_apart() const {
    if (!has_views_) return true;
    for (const int written : guard_.written_arrays) {
      const Array& root = array_at(written).root();
      for (const Read& read : guard_.reads) {
        const bool is_array = read.kind == Read::Kind::Tensor || read.kind == Read::Kind::Constant;
        if (is_array && read.source != written && &array_at(read.source).root() == &root) return false;
      }
    }
    return true;
  }

 private:
  Array& array_at(int index) const { return static_cast<Array&>(*binding_.registers[index]); }

  // False if the object is in another register, as it was not when specializing. No one can tell with a tuple.
  bool hold(Object& object, int target) {
    binding_.registers[target] = &object;
    return object.kind() == Kind::Tuple || std::exchange(object.mark, stamp_) != stamp_;
  }

  bool matches(const Expected& expected, const Value& value) {
    switch (expected.kind) {
      case Expected::Kind::Any: return true;
      case Expected::Kind::Same: return expected.value.identical(value) || same_atom(expected.value, value);
      case Expected::Kind::Alias: return value.is_object() && value.object() == binding_.registers[expected.target];
      case Expected::Kind::Number: return matches_number(expected, value);
      case Expected::Kind::Object: break;
    }
    if (!value.is_object()) return false;
    Object& object = *value.object();
    if (object.cls() != expected.cls || &typeid(object) != expected.type) return false;
    if (!py::Instance::has_kind(object.kind())) {
      py::Instance* side = object.attributes();
      if ((side == nullptr) != (expected.side == Guard::kNone)) return false;
      if (side) binding_.registers[expected.side] = side;
    }
    return hold(object, expected.target);
  }

  bool matches_number(const Expected& expected, const Value& value) {
    if (py::class_of(value) != expected.cls || (value.is_object() && !is_mutable_number(value))) return false;
    const Value number = value.is_object() ? plain_number(value) : value;
    binding_.arguments[expected.target] = number.is_float() ? ir::Tensor::of_float(DType::F64, number.as_float())
                                                            : ir::Tensor::of_int(number_dtype(number), number.as_int());
    return true;
  }

  bool matches_all(const Read& read, std::span<const Value> values) {
    if (values.size() != read.fields.size()) return false;
    for (std::size_t i = 0; i < values.size(); ++i)
      if (!matches(read.fields[i], values[i])) return false;
    return true;
  }

  bool check_attribute(const Read& read, const py::Instance& instance) {
    const int slot = instance.layout == read.layout ? read.slot : instance.layout->find(read.name);
    return slot < 0 ? matches(read.fields[0], {}) : matches(read.fields[0], instance.slots[slot]);
  }

  bool check_whole(const Read& read, Object& source) {
    switch (source.kind()) {
      case Kind::Cell: return matches(read.fields[0], static_cast<py::Cell&>(source).peek());
      case Kind::Tuple: return matches_all(read, static_cast<py::Tuple&>(source).peek());
      case Kind::List: return matches_all(read, static_cast<py::List&>(source).peek());
      case Kind::Function: {
        const auto& function = static_cast<py::Function&>(source);
        return function.code == read.layout && matches_all(read, function.captures);
      }
      default: {
        const Contents contents = source.contents();
        return contents.layout == read.layout && matches_all(read, contents.fields);
      }
    }
  }

  bool add_tail(const Read& read, py::List& list) {
    return hold(*binding_.tails.emplace_back(&list, py::make<py::List>()).second, read.slot);
  }

  bool check_memory(const Read& read, Array& array) {
    has_views_ = has_views_ || array.base();
    return array.is_read_only() == read.is_read_only && Guard::passes_for_base(array, read.views);
  }

  bool check_tensor(const Read& read, Array& array) {
    if (!check_memory(read, array)) return false;
    const DataRef data = array.read();
    const ir::Shape shape = data->shape();
    if (data->dtype() != read.type->dtype || shape.size() != read.type->rank()) return false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
      if (shape[axis] != read.type->shape[axis] && read.type->shape[axis] != ir::kSymbolic) return false;
    for (const auto& [axis, number, least] : read.symbols) {
      if (number == extents_.size()) extents_.push_back(shape[axis]);
      if (shape[axis] != extents_[number] || shape[axis] < least) return false;
    }
    binding_.arguments[read.parameter] = data->tensor();
    return true;
  }

  bool check_constant(const Read& read, Array& array) {
    if (!check_memory(read, array)) return false;
    const DataRef data = array.read();
    const auto& expected = static_cast<const Data&>(*read.object);
    return data.get() == &expected || (data->type() == expected.type() && data->tensor().same_bits(expected.tensor()));
  }

  // Each check marks the objects that it meets with a new number. When those wrap around, an old mark may cost a miss.
  static inline std::uint32_t checks_ = 0;
  const std::uint32_t stamp_ = ++checks_;

  const Guard& guard_;
  Binding& binding_;
  std::vector<std::int64_t> extents_;
  bool has_views_ = false;
};

}  // namespace

void Binding::append_tails() {
  for (const auto& [list, tail] : std::exchange(tails, {})) extend(list->writable_items(), tail->peek());
}

bool Guard::passes_for_base(const Array& array, Views views) {
  return !array.base() || views == Views::Any || (views == Views::Dense && array.is_dense());
}

bool Guard::bind(const Value& call, Binding& binding) const {
  if (class_edits != py::Class::user_edits) return false;
  Checker checker(*this, binding);
  binding.registers[0] = call.object();
  return std::ranges::all_of(reads, [&](const Read& read) { return checker.check(read); }) &&
         checker.writes_are_apart();
}

}  // namespace msc::specialize
