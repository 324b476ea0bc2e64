// Choice and Deferred, the run-time values of staging.h that are more than a number, and what this layer asks of
// values.
#pragma once

#include "frontend/objects/iterators.h"
#include "middle/specialize/trace/extents.h"
#include "middle/specialize/trace/trace.h"
#include "support/extend.h"

namespace msc::specialize {

using ir::DType;
using ir::Opcode;
using ir::ValueId;
using py::BinaryOp;
using py::CompareOp;
using py::Contents;
using py::Flow;
using py::Kind;
using py::Object;
using py::Ref;
using py::Value;
using py::operator""_name;
using tracing::Array;
using tracing::broadcast;
using tracing::cast;
using tracing::Data;
using tracing::DataRef;
using tracing::Dims;
using tracing::dims_of;
using tracing::from_index;
using tracing::from_number;
using tracing::is_constant_class;
using tracing::is_numpy_class;
using tracing::is_scalar;
using tracing::number_dtype;
using tracing::plain_class;
using tracing::reshape;
using tracing::to_number;
using tracing::Trace;
using tracing::Unknown;

// The alternative at position `tag`. No alternative is itself a Choice.
class Choice : public Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Choice; }
  Choice(ValueId tag, std::vector<Value> alternatives, DataRef common = {})
      : Object(py::Kind::Choice, py::types.object),
        tag(tag),
        alternatives(std::move(alternatives)),
        common(std::move(common)) {}
  bool is_mutable() const override { return false; }

  const ValueId tag;
  const std::vector<Value> alternatives;
  const DataRef common;  // Null, or the value of whichever real scalar is picked. See mixed.h.

 private:
  // Code that takes a Choice for the object that it stands for must not go on with its empty contents.
  void save(Contents& contents) const override;
};

// The str that a call will give, once the values of its arguments are there. Its one field is a packed call.
class Deferred : public py::WithFields<Deferred, Object, 1> {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Deferred; }
  explicit Deferred(Value call = {}) : WithFields(py::Kind::Deferred, py::types.str) { fields_[0] = std::move(call); }
  bool is_mutable() const override { return false; }
};

// A call as one value: (function, keyword names, argument...).
Value pack_call(const Value& function, const py::Args& args);
Value perform_call(const Value& packed);

// A new object of the model's type, with these contents.
Value copy_with(const Object& model, Contents contents);
// A copy of the container with `change` applied to each field, or the container itself if no field changed.
Value map_fields(const Value& container, FunctionRef<Value(const Value&)> change);

// Whether it is an object with nothing inside that could change or be known only at run time.
bool is_atom(const Object& object);
// Whether no program that does not use `is` can tell them apart.
bool same_atom(const Value& a, const Value& b);

// `_msc.Mutable`: the base of the boxed numbers that `mutable` gives the host.
py::Class* mutable_class();
inline bool is_mutable_number(const Value& value) {
  return (value.is(py::Kind::BigInt) || value.is(py::Kind::Other)) && value.object()->cls() &&
         py::is_instance(value, mutable_class());
}
Value box_number(const Value& number);
Value plain_number(const Value& boxed);

// Removes the first values, and gives them.
inline std::span<const ValueId> take(std::span<const ValueId>& values, std::size_t count) {
  return std::exchange(values, values.subspan(count)).first(count);
}

// `key` as a position from the front. Raises IndexError unless it is in range.
Value checked_position(const Value& key, const Value& length, std::string_view complaint);
Value from_front(const Value& index, const Value& length);

// The object, if it is a *tensor*: an array that is an operand of compiled code. See is_constant_class().
Array* as_tensor(const Value& value);
// Whether the host could tell the object from a copy. Tensors and NumPy's scalars pass through joins by value.
bool has_identity(const Object& object);
inline Ref<Array> make_like(const Array& model, DataRef data) {
  return py::make<Array>(tracing::plain_class(model.cls()), std::move(data));
}

DataRef zeros(DType dtype, const Dims& dims);
DataRef filled_like(const DataRef& model, std::int64_t value);
// With a new axis 0, of extent 1.
DataRef unsqueeze(const DataRef& data);
// data[index], for an index that is in range.
DataRef subtensor_at(const DataRef& data, const Value& index);
DataRef stack_tensors(std::span<const DataRef> stacked);

}  // namespace msc::specialize
