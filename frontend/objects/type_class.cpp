// `type`: making classes, and making their instances.
#include <fmt/format.h>

#include "frontend/objects/cycles.h"
#include "frontend/objects/descriptors.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

using Members = std::vector<std::pair<Name, Value>>;

// The class statement whose metaclass is running. It reaches type.__new__ past the metaclass's own code.
const ClassDefinition* pending_class = nullptr;

Class* base_class(const Value& base) {
  if (base.is_symbolic()) escape("a base class is known only at run time");
  auto* cls = base.as<Class>();
  if (!cls) raise("TypeError", "bases must be types, not {}", type_name(base));
  for (const Class* sealed : {types.boolean, types.none, types.not_implemented, types.ellipsis, types.slice,
                              types.range, types.function, types.native, types.method, types.generator}) {
    if (cls == sealed) raise("TypeError", "type '{}' is not an acceptable base type", cls->name->text());
  }
  return cls;
}

Class* most_derived_metaclass(Class* metaclass, std::span<const Value> bases) {
  for (const Value& base : bases) {
    Class* candidate = base_class(base)->cls();
    if (metaclass->is_subclass_of(candidate)) continue;
    if (!candidate->is_subclass_of(metaclass)) {
      raise("TypeError",
            "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses "
            "of all its bases");
    }
    metaclass = candidate;
  }
  return metaclass;
}

// All the exception classes have one C++ type.
Class* common_native_base(const std::vector<Class*>& bases) {
  static Class* const any_exception = exception_class("BaseException");
  Class* common = types.object;
  for (const Class* base : bases) {
    Class* native = base->is_subclass_of(any_exception) ? any_exception : base->native_base;
    if (common->is_subclass_of(native)) continue;
    if (!native->is_subclass_of(common)) raise("TypeError", "multiple bases have instance lay-out conflict");
    common = native;
  }
  return common;
}

Value as_member(Name name, const Value& value) {
  if (!value.is(Kind::Function)) return value;
  if (name == "__new__"_name) return make<StaticMethod>(value);
  if (name == "__init_subclass__"_name || name == "__class_getitem__"_name) return make<ClassMethod>(value);
  return value;
}

Class* create_class(Class* metaclass, Name name, std::span<const Value> base_values, const Members& members,
                    const Args& options) {
  const ClassDefinition* statement = pending_class && pending_class->name == name ? pending_class : nullptr;
  const Module& module = statement ? *statement->module : current_module();
  std::vector<Class*> bases;
  for (const Value& value : base_values) {
    Class* base = base_class(value);
    if (std::ranges::count(bases, base) > 0) raise("TypeError", "duplicate base class {}", base->name->text());
    bases.push_back(base);
  }
  Class* native_base = common_native_base(bases);
  Class* cls = Class::create(name, std::move(bases), module.in_library);
  cls->set_class(metaclass);
  cls->native_base = native_base;
  cls->has_attributes = true;
  if (statement) cls->qualified_name = statement->qualified_name;

  cls->set("__module__"_name, module.name);
  for (const auto& [key, value] : members) {
    if (key == "__qualname__"_name) {
      cls->qualified_name = intern(text_of(value));
    } else {
      cls->set(key, as_member(key, value));
    }
  }
  if (!cls->find("__doc__"_name)) cls->set("__doc__"_name, Value::none());
  if (cls->find("__eq__"_name) && !cls->find("__hash__"_name)) cls->set("__hash__"_name, Value::none());
  cls->has_finalizer = cls->lookup_cell("__del__"_name) != nullptr;
  if (statement && statement->class_cell) statement->class_cell->set(cls);

  for (const auto& [key, value] : members) {
    if (value.is_object() && class_of(value)->has_attributes) call_special(value, "__set_name__"_name, {cls, key});
  }
  call(make<Super>(cls, cls)->find("__init_subclass__"_name), options);
  return cls;
}

Value construct_class(const Args& args) {
  Class* requested = requested_class(types.type, args);
  if (args.size() != 4) raise("TypeError", "type() takes 1 or 3 arguments");
  const auto* bases = args[2].as<Tuple>();
  const auto* dict = args[3].as<Dict>();
  if (!args[1].is(Kind::Str) || !bases || !dict) raise("TypeError", "type() takes a str, a tuple and a dict");
  Members members;
  for (const Dict::Entry& entry : dict->entries()) {
    if (entry.key.is_bound()) members.emplace_back(intern(text_of(entry.key)), entry.value);
  }
  return create_class(most_derived_metaclass(requested, bases->items()), intern(text_of(args[1])), bases->items(),
                      members, args.rest(4));
}

Value type_of(const Value& value) {
  return value.is(Kind::Choice) ? staging->split(value, &type_of) : visible_class(value);
}

void reject_if_abstract(const Class& cls) {
  const Cell* cell = cls.find("__abstractmethods__"_name);
  if (!cell || !cell->get().is_bound() || !is_true(cell->get())) return;
  std::vector<std::string> names;
  for (const Value& name : collect(cell->get())) names.push_back(str(name));
  std::ranges::sort(names);
  raise("TypeError", "Can't instantiate abstract class {} with abstract method{} {}", cls.name->text(),
        names.size() == 1 ? "" : "s", fmt::join(names, ", "));
}

Value initialized(Class& cls, const Value& object, const Args& args) {
  if (object.is(Kind::Choice))
    return staging->split(object, [&](const Value& each) { return initialized(cls, each, args); });
  Class* actual = class_of(object);
  if (!actual->is_subclass_of(&cls)) return object;
  const Cell* cell = actual->lookup_cell("__init__"_name);
  static const Cell* const inherited = types.object->find("__init__"_name);
  if (cell == inherited) return object;
  const Value method = cell->get();
  const Value result =
      is_plain_method(method) ? call_with_self(method, object, args) : call(bind(method, object, actual), args);
  if (!result.is_none()) raise("TypeError", "__init__() should return None, not '{}'", type_name(result));
  return object;
}

// The class's own text for an attribute that is not inherited.
Value own_text(const Class& cls, Name name, const Value& otherwise) {
  const Cell* cell = cls.find(name);
  return cell && cell->get().is(Kind::Str) ? cell->get() : otherwise;
}

Value module_of(const Class& cls) { return own_text(cls, "__module__"_name, "builtins"_name); }

std::vector<Value> values_of(const std::vector<Class*>& classes) { return {classes.begin(), classes.end()}; }

bool add_to_union(std::vector<Value>& members, const Value& operand) {
  if (const auto* tuple = operand.as<Tuple>()) {
    return std::ranges::all_of(tuple->items(),
                               [&](const Value& each) { return !each.is(Kind::Tuple) && add_to_union(members, each); });
  }
  members.push_back(operand.is_none() ? types.none : operand);
  return members.back().is(Kind::Class);
}

Value union_of(const Value& left, const Value& right) {
  std::vector<Value> members;
  if ((left.is_none() && right.is_none()) || !add_to_union(members, left) || !add_to_union(members, right))
    return not_implemented();
  return make_tuple(std::move(members));
}

void define_reflection(Class* cls) {
  cls->getter("__name__", [](const Value& self) -> Value { return self.as<Class>()->name; });
  cls->getter("__qualname__", [](const Value& self) -> Value { return self.as<Class>()->qualified_name; });
  cls->getter("__module__", [](const Value& self) { return module_of(*self.as<Class>()); });
  cls->getter("__doc__", [](const Value& self) { return own_text(*self.as<Class>(), "__doc__"_name, Value::none()); });
  cls->getter("__mro__", [](const Value& self) { return make_tuple(values_of(self.as<Class>()->mro)); });
  cls->getter("__bases__", [](const Value& self) { return make_tuple(values_of(self.as<Class>()->bases)); });
  cls->getter("__base__", [](const Value& self) {
    const auto& bases = self.as<Class>()->bases;
    return bases.empty() ? Value::none() : Value(bases[0]);
  });
  cls->method("mro", [](const Args& args) { return make_list(values_of(self_of<Class>(args, types.type).mro)); });
  cls->method("__subclasses__",
              [](const Args& args) { return make_list(values_of(self_of<Class>(args, types.type).subclasses)); });
  define_method(cls, "__instancecheck__", 2, [](const Args& args) {
    return Value::boolean(is_instance(args[1], &self_of<Class>(args, types.type)));
  });
  define_method(cls, "__subclasscheck__", 2, [](const Args& args) {
    return Value::boolean(args[1].is(Kind::Class) &&
                          args[1].as<Class>()->is_subclass_of(&self_of<Class>(args, types.type)));
  });
  cls->method("__repr__", [](const Args& args) {
    return make_str(fmt::format("<class '{}'>", full_name(self_of<Class>(args, types.type))));
  });
}

}  // namespace

std::string full_name(const Class& cls) {
  const std::string module = text_of(module_of(cls));
  return module == "builtins" ? cls.qualified_name->text() : module + "." + cls.qualified_name->text();
}

Value make_instance(Class& cls) {
  if (cls.native_base != types.object) raise("TypeError", "cannot create '{}' instances", cls.name->text());
  if (cls.cls() != types.type) reject_if_abstract(cls);
  poll_collector();
  return make<Instance>(&cls);
}

Value instantiate(Class& cls, const Args& args) {
  if (&cls == types.type && args.size() == 1 && args.keywords.empty()) return type_of(args[0]);
  static const Cell* const plain_new = types.object->find("__new__"_name);
  static const Cell* const plain_init = types.object->find("__init__"_name);
  const Cell* constructor = cls.lookup_cell("__new__"_name);
  if (constructor != plain_new) {
    return initialized(cls, call_with_self(bind(Value(constructor->get()), {}, &cls), &cls, args), args);
  }
  const Value object = make_instance(cls);
  if (args.size() + args.keywords.size() > 0 && cls.lookup_cell("__init__"_name) == plain_init) {
    raise("TypeError", "{}() takes no arguments", cls.name->text());
  }
  return initialized(cls, object, args);
}

Value define_class(const ClassDefinition& definition) {
  const Args& given = definition.bases;
  const std::span<const Value> bases(given.begin(), given.size());
  Value metaclass = given.keyword("metaclass"_name);
  if (!metaclass.is_bound()) metaclass = types.type;
  if (auto* cls = metaclass.as<Class>()) metaclass = most_derived_metaclass(cls, bases);

  const ScopedValue pending(pending_class, &definition);
  if (metaclass.as<Class>() == types.type && given.keywords.empty()) {
    return create_class(types.type, definition.name, bases, definition.members, {});
  }
  const auto members = make<Dict>();
  members->set("__module__"_name, definition.module->name);
  members->set("__qualname__"_name, definition.qualified_name);
  for (const auto& [name, value] : definition.members) members->set(name, value);
  std::vector<Value> arguments = {definition.name, make_tuple({bases.begin(), bases.end()}), members};
  std::vector<Name> keywords;
  for (Name keyword : given.keywords) {
    if (keyword == "metaclass"_name) continue;
    keywords.push_back(keyword);
    arguments.push_back(given.keyword(keyword));
  }
  Value result = call(metaclass, Args{arguments.data(), 3, keywords});
  if (definition.class_cell && !definition.class_cell->peek().is_bound()) definition.class_cell->set(result);
  return result;
}

void define_unions(Class* cls) {
  define_method(cls, "__or__", 2, [](const Args& args) { return union_of(args[0], args[1]); });
  define_method(cls, "__ror__", 2, [](const Args& args) { return union_of(args[1], args[0]); });
}

void define_type_class() {
  Class* cls = types.type;
  cls->static_method("__new__", construct_class);
  cls->method("__init__", [](const Args&) { return Value::none(); });
  cls->method("__call__", [](const Args& args) { return instantiate(self_of<Class>(args, types.type), args.rest()); });
  cls->pass_choices({"__call__"});
  define_reflection(cls);
  define_unions(cls);
}

}  // namespace msc::py
