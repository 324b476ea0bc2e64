// Reading an array as Python values: its shape, its elements, its truth and its bytes.
#include "frontend/builtins/buffer.h"
#include "frontend/builtins/builtins.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

bool is_ndarray(const Array& array) { return array.cls()->is_subclass_of(class_of(Family::NumPy)); }

Value make_complex(const Value& real, const Value& imaginary) {
  return py::call(py::get_attribute(&py::builtins_module(), "complex"_name), {real, imaginary});
}

Value element(const ir::Tensor& tensor, std::int64_t index) {
  if (ir::is_complex(tensor.dtype()))
    return make_complex(element(tensor.parts(), 2 * index), element(tensor.parts(), 2 * index + 1));
  if (ir::is_float(tensor.dtype())) return Value::real(tensor.float_at(index));
  const std::int64_t value = tensor.int_at(index);
  if (tensor.dtype() == DType::U64) return builtins::make_unsigned(value);
  return tensor.dtype() == DType::Bool ? Value::boolean(value != 0) : Value::integer(value);
}

Value to_number(const DataRef& data) {
  if (!ir::is_complex(data->dtype())) return tracing::to_number(data);
  return make_complex(tracing::to_number(apply(Opcode::Real, {data})), tracing::to_number(apply(Opcode::Imag, {data})));
}

// Whether its elements are plain Python numbers, which need carry no derivative.
bool is_plain(const tracing::Data& data) {
  return data.is_known() && !(tracing::is_recorded(data) && ir::is_float(ir::part_dtype(data.dtype())));
}

// The only element. Each {} in `complaint` is the shape.
Value only_element(const DataRef& data, std::string_view exception, std::string_view complaint) {
  if (is_plain(*data) && data->peek().count() == 1) return element(data->peek(), 0);
  const Dims dims = dims_of(data);
  tracing::require(equal(product(dims), 1).value(), exception, complaint, {tuple_of(dims)});
  return arrays::to_number(reshape(data, {}));
}

Value item(Array& array) {
  return only_element(array.read(), "ValueError",
                      family_of(array) == Family::NumPy
                          ? "can only convert an array of size 1 to a Python scalar"
                          : "only an array of one element converts to a Python scalar, not one of shape {}");
}

Value converted(Array& array, py::Class* type) {
  const Value number =
      family_of(array) == Family::Tensor
          ? item(array)
          : only_element(array.read(), "TypeError", "only length-1 arrays can be converted to Python scalars");
  return py::class_of(number) == type ? number : py::call(type, {number});
}

Value to_float(Array& array) { return converted(array, py::types.real); }

Value detach(Array& array) {
  const DataRef data = array.read();
  const DataRef detached = tracing::detach(data);
  return detached == data ? Value(&array) : make_array(family_of(array), detached);
}

Value truth(Array& array) {
  const DataRef data = array.read();
  const bool is_numpy = family_of(array) == Family::NumPy;
  if (is_numpy && ir::count_of(data->shape()) == 0) return Value::boolean(false);
  return py::truth(only_element(
      data->is_known() ? tracing::detach(data) : data, "ValueError",
      is_numpy ? "The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()"
               : "The truth value of an array of shape {} is ambiguous. Use any() or all()"));
}

Value index(Array& array) {
  const DataRef data = array.read();
  const bool is_tensor = family_of(array) == Family::Tensor;
  if (data->dtype() > DType::U64 || (!is_tensor && data->rank() > 0)) {
    if (is_tensor) py::raise("ValueError", "only an integer array of one element can be used as an index");
    if (is_ndarray(array)) py::raise("TypeError", "only integer scalar arrays can be converted to a scalar index");
    py::raise("TypeError", "'numpy.{}' object cannot be interpreted as an integer", py::type_name(&array));
  }
  return converted(array, py::types.integer);
}

Value nested_list(const ir::Tensor& tensor, std::size_t axis, std::int64_t& next) {
  if (axis == tensor.rank()) return element(tensor, next++);
  std::vector<Value> items;
  items.reserve(tensor.shape()[axis]);
  for (std::int64_t i = 0; i < tensor.shape()[axis]; ++i) items.push_back(nested_list(tensor, axis + 1, next));
  return py::make_list(std::move(items));
}

Value to_list(Array& array) {
  const DataRef data = array.read();
  if (is_plain(*data)) {
    std::int64_t next = 0;
    return nested_list(data->peek(), 0, next);
  }
  if (data->rank() == 0) return arrays::to_number(data);
  if (py::staging && !ir::is_complex(data->dtype())) {
    if (Value list = py::call(py::run_time_list->lookup("_of_elements"_name), {&array}); !list.is_none()) return list;
  }
  std::vector<Value> items;
  for (const Value& row : py::collect(&array)) items.push_back(to_list(array_argument(row, "tolist")));
  return py::make_list(std::move(items));
}

// NumPy complains in one way of an array of rank 0, and in another of a scalar, whose class the {} stands for.
Value first_extent(Array& array, std::string_view of_array, std::string_view of_scalar) {
  if (const Dims dims = array.dims(); !dims.empty()) return dims[0].value();
  if (family_of(array) == Family::Tensor)
    py::raise("TypeError", "an array of rank 0 has no length, and cannot be iterated");
  py::raise_message("TypeError",
                    fmt::format(fmt::runtime(is_ndarray(array) ? of_array : of_scalar), py::type_name(&array)));
}

Value length(Array& array) {
  return first_extent(array, "len() of unsized object", "object of type 'numpy.{}' has no len()");
}

Value iterate(Array& array) {
  return py::iterate_by_index(&array, Value::integer(0), Value::integer(1),
                              first_extent(array, "iteration over a 0-d array", "'numpy.{}' object is not iterable"));
}

Value to_bytes(Array& array) {
  const DataRef data = array.read();
  const ir::Tensor& tensor = data->tensor();
  return py::make<py::Bytes>(std::string(tensor.data<char>(), tensor.bytes()));
}

// A tensor that has been postponed is computed now.
Value to_buffer(Array& array) {
  const ir::Tensor tensor = array.read()->peek();
  try {
    return py::make<builtins::Buffer>(std::string_view(tensor.data<char>(), tensor.bytes()), tensor);
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

py::NativeFunction of_array(std::string_view name, Value (*function)(Array&)) {
  return [name, function](const py::Args& args) {
    args.expect(name, 1, 1);
    return function(array_argument(args[0], name));
  };
}

Array& array_of(const Value& self) { return array_argument(self, "Array"); }

}  // namespace

void define_conversion(py::Module& module, py::Class& array) {
  array.getter("shape", [](const Value& self) { return tuple_of(array_of(self).dims()); });
  array.getter("size", [](const Value& self) { return product(array_of(self).dims()).value(); });
  array.getter("ndim",
               [](const Value& self) { return Value::integer(static_cast<std::int64_t>(array_of(self).rank())); });
  array.getter("_code", [](const Value& self) { return Value::integer(static_cast<int>(array_of(self).dtype())); });

  const auto method = [&](std::string_view name, Value (*function)(Array&)) {
    array.method(name, of_array(name, function));
  };
  method("__bool__", truth);
  method("__int__", [](Array& self) { return converted(self, py::types.integer); });
  method("__float__", to_float);
  method("__index__", index);
  method("__len__", length);
  method("__iter__", iterate);
  array.method("__buffer__",
               [](const py::Args& args) { return to_buffer(array_of(args.size() > 0 ? args[0] : Value::none())); });

  module.function("item", of_array("item", [](Array& x) { return item(x); }));
  module.function("to_float", of_array("to_float", to_float));
  module.function("detach", of_array("detach", detach));
  module.function("tolist", of_array("tolist", to_list));
  module.function("to_bytes", of_array("to_bytes", to_bytes));
  module.function("assume", [](const py::Args& args) {
    const auto [condition, exception, reason] = unpack(args, "assume", 3, "condition", "exception", "reason");
    const Value holds = py::truth(condition);
    if (holds.is_symbolic()) tracing::assume(holds, py::text_of(exception), py::text_of(reason));
    return Value::boolean(holds.is_symbolic() || holds.as_bool());
  });
  module.function("require", [](const py::Args& args) {
    const auto [condition, exception, message] = unpack(args, "require", 3, "condition", "exception", "message");
    tracing::require(py::truth(condition), py::text_of(exception), py::text_of(message));
    return Value::none();
  });
}

}  // namespace msc::arrays
