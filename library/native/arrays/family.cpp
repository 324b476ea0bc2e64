#include "frontend/objects/interpreter.h"
#include "frontend/objects/staging.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

struct Classes {
  py::Class* tensor = nullptr;
  py::Class* ndarray = nullptr;
  py::Object* scalar_class = nullptr;  // Lives until exit, as classes do.
  std::array<py::Class*, kDTypeCount> scalars{};
};
Classes classes;

py::Class* scalar_class(DType dtype) {
  py::Class*& cls = classes.scalars[static_cast<std::size_t>(dtype)];
  if (!cls) {
    const py::Unstaged unstaged;
    class_of(Family::NumPy);
    cls = class_argument(py::call(classes.scalar_class, {Value::integer(static_cast<int>(dtype))}));
  }
  return cls;
}

}  // namespace

Family family_of(const py::Class* cls) {
  if (cls == classes.tensor) return Family::Tensor;
  return cls != classes.ndarray && classes.tensor && cls->is_subclass_of(classes.tensor) ? Family::Tensor
                                                                                         : Family::NumPy;
}

py::Class* class_of(Family family) {
  const bool is_tensor = family == Family::Tensor;
  py::Class*& cls = is_tensor ? classes.tensor : classes.ndarray;
  // The library defines its classes lazily, and each registers itself then.
  if (!cls)
    py::get_attribute(py::import_module(is_tensor ? "mindspore" : "numpy"), is_tensor ? "Tensor"_name : "ndarray"_name);
  if (!cls) py::raise("RuntimeError", "the library has registered no class of arrays");
  return cls;
}

Value make_array(Family family, DataRef data) { return py::make<Array>(class_of(family), std::move(data)); }

Value make_result(Family family, DataRef data) {
  py::Class* cls = family == Family::NumPy && data->rank() == 0 ? scalar_class(data->dtype()) : class_of(family);
  return py::make<Array>(cls, std::move(data));
}

py::Class* class_argument(const Value& value) {
  auto* cls = value.as<py::Class>();
  if (!cls || !cls->is_subclass_of(tracing::array_class())) py::raise("TypeError", "expected a subclass of Array");
  return cls;
}

Array& array_argument(const Value& value, std::string_view function) {
  auto* array = value.as<Array>();
  if (!array) {
    py::raise("TypeError", "{}() needs {}, but got {}", function, classes.tensor ? "a Tensor" : "an array of numbers",
              py::type_name(value));
  }
  return *array;
}

void define_families(py::Module& module) {
  module.function("register_tensor", [](const py::Args& args) {
    args.expect("register_tensor", 1, 1);
    classes.tensor = class_argument(args[0]);
    classes.tensor->set("_plain"_name, args[0]);
    return args[0];
  });
  module.function("scalar_class", [](const py::Args& args) -> Value { return scalar_class(dtype_from(args[0])); });
  module.function("register_numpy", [](const py::Args& args) {
    args.expect("register_numpy", 2, 2);
    if (!py::is_callable(args[1])) py::raise("TypeError", "'scalar_class' must be callable");
    classes.ndarray = class_argument(args[0]);
    classes.scalar_class = args[1].object();
    classes.scalar_class->retain();
    return Value::none();
  });
}

}  // namespace msc::arrays
