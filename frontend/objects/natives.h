// What the object model's own files share to define the core classes.
#pragma once

#include "frontend/objects/evaluator.h"
#include "frontend/objects/interpreter.h"

namespace msc::py {

// The first argument of a method of `cls`.
template <class Self>
Self& self_of(const Args& args, const Class* cls) {
  Self* self = args.size() > 0 ? args[0].as<Self>() : nullptr;
  if (!self) raise("TypeError", "this method needs a '{}' object", cls->name->text());
  return *self;
}

// Defines a method that takes `count` positional arguments, `self` among them.
inline void define_method(Class* cls, std::string_view name, std::size_t count, Value (*body)(const Args&)) {
  cls->method(name, [=](const Args& args) {
    args.expect(name, count, count);
    return body(args);
  });
}

// The name with its module, as repr() shows it.
std::string full_name(const Class& cls);

// `object.__getattribute__`, for any kind of object. Unbound if there is no such attribute.
Value find_plain_attribute(const Value& object, Name name);

// Writes past any descriptor, as `__dict__` does. An unbound value deletes.
void set_own_attribute(Object& object, Name name, Value value);

// The class that programs see.
inline Class* visible_class(const Value& value) {
  Class* cls = class_of(value);
  return cls == run_time_list ? types.list : cls;
}

// `int | None`, as the tuple that isinstance takes.
void define_unions(Class* cls);

Ref<Exception> make_exception(std::string_view class_name, std::string message);

// A dict of the object's own attributes, whose changes write through.
Value attribute_dict(const Value& object);

// `object.__new__`
Value make_instance(Class& cls);

// `type.__call__`
Value instantiate(Class& cls, const Args& args);

// Imports a submodule of a package. Null if there is none.
Ref<Module> find_submodule(Module& package, Name name);

void define_object_class();
void define_type_class();
void define_descriptor_classes();
void define_function_classes();
void define_module_class();
void define_exception_classes();
void define_iteration();

}  // namespace msc::py
