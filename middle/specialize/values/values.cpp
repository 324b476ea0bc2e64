#include "middle/specialize/values/values.h"

namespace msc::specialize {

void Choice::save(Contents& /*contents*/) const {
  if (py::staging) py::escape("which object it copies depends on a run-time condition");
}

Value pack_call(const Value& function, const py::Args& args) {
  std::vector<Value> items{function, py::make_tuple({args.keywords.begin(), args.keywords.end()})};
  items.insert(items.end(), args.values, args.values + args.size() + args.keywords.size());
  return py::make_tuple(std::move(items));
}

Value perform_call(const Value& packed) {
  const std::vector<Value>& items = packed.as<py::Tuple>()->items();
  std::vector<py::Name> keywords;
  for (const Value& name : items[1].as<py::Tuple>()->items()) keywords.push_back(name.as<py::Str>());
  return py::call(items[0], {items.data() + 2, items.size() - 2 - keywords.size(), keywords});
}

Value copy_with(const Object& model, Contents contents) {
  const Ref<Object> copy = model.blank();
  copy->restore(std::move(contents));
  return copy;
}

Value map_fields(const Value& container, FunctionRef<Value(const Value&)> change) {
  py::check_native_stack();
  container.object()->did_read();
  Contents contents = container.object()->contents();
  bool is_changed = false;
  for (Value& field : contents.fields) {
    const Value before = std::exchange(field, change(field));
    is_changed = is_changed || !before.identical(field);
  }
  return is_changed ? copy_with(*container.object(), std::move(contents)) : container;
}

bool is_atom(const Object& object) {
  switch (object.kind()) {
    case Kind::Str:
    case Kind::Bytes:
    case Kind::BigInt:
    case Kind::Native:
    case Kind::Class:
    case Kind::Module: return true;
    case Kind::Other:
    case Kind::Iterator:
    case Kind::Generator: return !object.blank();
    default: return false;
  }
}

bool same_atom(const Value& a, const Value& b) {
  if (a.identical(b)) return true;
  if (!a.is_object() || !b.is_object() || a.object()->cls() != b.object()->cls()) return false;
  if (a.is(Kind::Str) && b.is(Kind::Str)) return a.as<py::Str>()->text() == b.as<py::Str>()->text();
  if (a.is(Kind::Bytes) && b.is(Kind::Bytes)) return a.as<py::Bytes>()->data() == b.as<py::Bytes>()->data();
  return a.is(Kind::BigInt) && b.is(Kind::BigInt) && py::equals(a, b);
}

namespace {

struct MutableClasses {
  py::Class* base = py::Class::create("Mutable"_name);
  py::Class* boolean = py::Class::create("bool"_name, {py::types.integer, base});
  py::Class* integer = py::Class::create("int"_name, {py::types.integer, base});
  py::Class* real = py::Class::create("float"_name, {py::types.real, base});
};

const MutableClasses& mutable_classes() {
  static const MutableClasses classes;
  return classes;
}

}  // namespace

py::Class* mutable_class() { return mutable_classes().base; }

Value box_number(const Value& number) {
  const MutableClasses& classes = mutable_classes();
  return py::call(number.is_bool() ? classes.boolean : number.is_float() ? classes.real : classes.integer, {number});
}

Value plain_number(const Value& boxed) {
  if (boxed.object()->cls() == mutable_classes().real) return Value::real(py::to_float(boxed));
  const std::int64_t integer = py::to_int(boxed);
  return boxed.object()->cls() == mutable_classes().boolean ? Value::boolean(integer != 0) : Value::integer(integer);
}

Value from_front(const Value& index, const Value& length) {
  return py::choose(py::compare(CompareOp::Lt, index, Value::integer(0)),
                    [&](bool is_negative) { return is_negative ? py::binary(BinaryOp::Add, index, length) : index; });
}

Value checked_position(const Value& key, const Value& length, std::string_view complaint) {
  Value index = from_front(py::index_of(key), length);
  tracing::require(py::binary(BinaryOp::And, py::compare(CompareOp::Ge, index, Value::integer(0)),
                              py::compare(CompareOp::Lt, index, length)),
                   "IndexError", complaint);
  return index;
}

Array* as_tensor(const Value& value) {
  auto* array = value.as<Array>();
  return array && !is_constant_class(array->cls()) ? array : nullptr;
}

bool has_identity(const Object& object) {
  if (object.kind() != Kind::Array) return object.is_mutable();
  const DataRef data = object.contents().fields[0].as<Data>();
  return is_numpy_class(object.cls()) && data && data->rank() > 0;
}

DataRef zeros(DType dtype, const Dims& dims) { return broadcast(from_number(Value::integer(0), dtype), dims); }

DataRef filled_like(const DataRef& model, std::int64_t value) {
  return broadcast(from_number(Value::integer(value), model->dtype()), dims_of(model));
}

DataRef unsqueeze(const DataRef& data) {
  Dims dims{1};
  extend(dims, dims_of(data));
  return reshape(data, dims);
}

DataRef subtensor_at(const DataRef& data, const Value& index) {
  return tracing::apply(Opcode::Gather, {data, from_index(index)});
}

DataRef stack_tensors(std::span<const DataRef> stacked) {
  std::vector<DataRef> operands;
  for (const DataRef& item : stacked) operands.push_back(unsqueeze(item));
  return operands.size() == 1 ? operands[0] : tracing::apply(Opcode::Concat, operands, {.ints = {0}});
}

}  // namespace msc::specialize
