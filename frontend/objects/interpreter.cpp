// Creates the core classes and the `builtins` module.
#include "frontend/objects/interpreter.h"

#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

// The class `str` needs a name, which needs the class `str`; so too with `type`.
void create_first_classes() {
  types.object = Class::create("object"_name);
  types.type = Class::create("type"_name);
  types.str = Class::create("str"_name);
  for (Class* cls : {types.object, types.type, types.str}) {
    cls->set_class(types.type);
    cls->name->set_class(types.str);
  }
}

void create_other_classes() {
  const auto create = [](std::string_view name) { return Class::create(intern(name)); };
  types.none = create("NoneType");
  types.not_implemented = create("NotImplementedType");
  types.ellipsis = create("ellipsis");
  types.integer = create("int");
  types.boolean = Class::create("bool"_name, {types.integer});
  types.real = create("float");
  types.bytes = create("bytes");
  types.tuple = create("tuple");
  types.list = create("list");
  types.dict = create("dict");
  types.set = create("set");
  types.slice = create("slice");
  types.range = create("range");
  types.function = create("function");
  types.native = create("builtin_function_or_method");
  types.method = create("method");
  types.property = create("property");
  types.class_method = create("classmethod");
  types.static_method = create("staticmethod");
  types.super = create("super");
  types.module = create("module");
  types.iterator = create("iterator");
  types.generator = Class::create("generator"_name, {types.iterator});
}

}  // namespace

Module& builtins_module() {
  static Module& module = *make<Module>("builtins"_name, true);
  return module;
}

void initialize() {
  create_first_classes();
  create_other_classes();
  define_object_class();
  define_type_class();
  define_function_classes();
  define_descriptor_classes();
  define_module_class();
  define_exception_classes();
  define_iteration();
  define_generator_methods();

  Module& builtins = builtins_module();
  for (Class* cls : {types.type, types.super, types.property, types.class_method, types.static_method}) {
    builtins.variable(cls->name).set(cls);
  }
  builtins.set("NotImplemented", not_implemented());
  builtins.set("Ellipsis", ellipsis());
  loaded_modules().set(builtins.name, &builtins);
}

}  // namespace msc::py
