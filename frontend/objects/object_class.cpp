// `object`, and the classes of None, NotImplemented and Ellipsis.
#include "frontend/objects/identity.h"
#include "frontend/objects/natives.h"
#include "frontend/objects/small_numbers.h"

namespace msc::py {
namespace {

bool has_arguments(const Args& args) { return args.size() > 1 || !args.keywords.empty(); }

bool inherits_from_object(const Class* cls, Name name) { return cls->lookup_cell(name) == types.object->find(name); }

Value construct(const Args& args) {
  Class* cls = requested_class(types.object, args);
  if (has_arguments(args) && !inherits_from_object(cls, "__new__"_name)) {
    raise("TypeError", "object.__new__() takes exactly one argument (the type to instantiate)");
  }
  return make_instance(*cls);
}

Value initialize_object(const Args& args) {
  if (args.size() == 0) raise("TypeError", "descriptor '__init__' of 'object' object needs an argument");
  if (has_arguments(args) && !inherits_from_object(class_of(args[0]), "__init__"_name)) {
    raise("TypeError", "object.__init__() takes exactly one argument (the instance to initialize)");
  }
  return Value::none();
}

void define_attribute_access(Class* cls) {
  define_method(cls, "__getattribute__", 2, [](const Args& args) {
    Name name = intern(text_of(args[1]));
    Value found = find_plain_attribute(args[0], name);
    if (!found.is_bound()) raise_attribute_error(args[0], name);
    return found;
  });
  define_method(cls, "__setattr__", 3, [](const Args& args) {
    Name name = intern(text_of(args[1]));
    if (args[0].is(Kind::Choice)) escape("the object whose attribute is set is known only at run time");
    set_plain_attribute(args[0], name, args[2]);
    return Value::none();
  });
  define_method(cls, "__delattr__", 2, [](const Args& args) {
    Name name = intern(text_of(args[1]));
    set_plain_attribute(args[0], name, {});
    return Value::none();
  });
  define_method(cls, "__dir__", 1, [](const Args& args) {
    const std::vector<Name> names = attribute_names(args[0]);
    return make_list({names.begin(), names.end()});
  });
  cls->getter("__class__", [](const Value& self) -> Value { return visible_class(self); });
  cls->getter("__dict__", attribute_dict);
}

void define_identity(Class* cls) {
  define_method(cls, "__eq__", 2,
                [](const Args& args) { return args[0].identical(args[1]) ? Value::boolean(true) : not_implemented(); });
  define_method(cls, "__ne__", 2, [](const Args& args) {
    Value equal = call_special(args[0], "__eq__"_name, {args[1]});
    if (class_of(equal) == types.not_implemented) return equal;
    return logical_not(truth(equal));
  });
  define_method(cls, "__hash__", 1, [](const Args& args) {
    return args[0].is_object() ? address_hash(*args[0].object())
                               : Value::integer(static_cast<std::int64_t>(hash(args[0])));
  });
}

void define_text(Class* cls) {
  define_method(cls, "__repr__", 1, [](const Args& args) {
    const std::int64_t address = args[0].is_object() ? address_of(*args[0].object()) : 0;
    return make_str(fmt::format("<{} object at {:#x}>", full_name(*class_of(args[0])), address));
  });
  define_method(cls, "__str__", 1, [](const Args& args) { return call_special(args[0], "__repr__"_name); });
  define_method(cls, "__format__", 2, [](const Args& args) {
    if (!text_of(args[1]).empty())
      raise("TypeError", "unsupported format string passed to {}.__format__", type_name(args[0]));
    return call_special(args[0], "__str__"_name);
  });
}

void define_singleton(Class* cls, Name text, const Value& value) {
  cls->static_method("__new__", [cls, value](const Args& args) {
    requested_class(cls, args);
    args.rest().expect(cls->name->text(), 0, 0);
    return value;
  });
  cls->method("__repr__", [text](const Args&) -> Value { return text; });
}

Object* immortal(Class* cls) {
  auto* object = new Object(Kind::Other, cls);
  object->retain();
  return object;
}

}  // namespace

Value not_implemented() {
  static Object* const object = immortal(types.not_implemented);
  return object;
}

Value ellipsis() {
  static Object* const object = immortal(types.ellipsis);
  return object;
}

Class* requested_class(const Class* base, const Args& args) {
  Class* cls = args.size() > 0 ? args[0].as<Class>() : nullptr;
  if (!cls || !cls->is_subclass_of(base))
    raise("TypeError", "{0}.__new__(X): X is not a subtype of {0}", base->name->text());
  return cls;
}

void define_object_class() {
  Class* cls = types.object;
  cls->set("__doc__"_name, Value::none());
  cls->static_method("__new__", construct);
  cls->method("__init__", initialize_object);
  cls->class_method("__init_subclass__", [](const Args& args) {
    const std::string& name = requested_class(types.object, args)->qualified_name->text();
    if (has_arguments(args)) raise("TypeError", "{}.__init_subclass__() takes no keyword arguments", name);
    return Value::none();
  });
  define_attribute_access(cls);
  define_identity(cls);
  define_text(cls);
  cls->pass_choices({"__new__", "__init__", "__setattr__"});

  define_singleton(types.none, "None"_name, Value::none());
  define_singleton(types.not_implemented, "NotImplemented"_name, not_implemented());
  define_singleton(types.ellipsis, "Ellipsis"_name, ellipsis());
  types.none->method("__bool__", [](const Args&) { return Value::boolean(false); });
  define_unions(types.none);
}

}  // namespace msc::py
