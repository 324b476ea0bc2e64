// Reading, writing and listing attributes, by Python's rules for descriptors.
#include "frontend/objects/descriptors.h"
#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

bool overrides(const Class* cls, Name hook) { return cls->lookup_cell(hook) != types.object->lookup_cell(hook); }

// For an attribute that only some run-time paths have set.
Value surely_set(const Value& value, Name name) {
  if (!value.is(Kind::Choice)) return value;
  return staging->bound(value, [&] {
    escape(fmt::format("whether the attribute '{}' is set depends on a run-time condition", name->text()));
  });
}

Value find_own_attribute(Object& object, Name name) {
  switch (object.kind()) {
    case Kind::Class: {
      auto& cls = static_cast<Class&>(object);
      return bind(cls.lookup(name), {}, &cls);
    }
    case Kind::Module: return static_cast<Module&>(object).get(name);
    default: break;
  }
  if (const Instance* attributes = object.attributes()) return attributes->get(name);
  if (object.cls()->has_attributes) object.did_read(name);
  return {};
}

Value find_by_hook(const Value& object, Name name) {
  if (auto* module = object.as<Module>()) {
    if (Value child = module->in_library ? find_submodule(*module, name) : Ref<Module>(); child.is_bound())
      return child;
    if (const Value hook = module->get("__getattr__"_name); hook.is_bound()) return call(hook, {name});
  }
  return call_special(object, "__getattr__"_name, {name});
}

Value find_before_hook(const Value& object, Name name) {
  if (!overrides(class_of(object), "__getattribute__"_name)) return find_plain_attribute(object, name);
  return call_special(object, "__getattribute__"_name, {name});
}

// Unbound if there is none, unless code that ran on the way raised AttributeError.
Value search(const Value& object, Name name) {
  if (!object.is(Kind::Module) && !class_of(object)->lookup_cell("__getattr__"_name))
    return find_before_hook(object, name);
  try {
    if (Value found = find_before_hook(object, name); found.is_bound()) return surely_set(found, name);
  } catch (const Error& error) {
    if (object.is(Kind::Module) || !error.is("AttributeError")) throw;
  }
  return find_by_hook(object, name);
}

// pytest's monkeypatch acts for the user.
bool is_users_edit() { return !current_module().in_library || current_module().name == "pytest._monkeypatch"_name; }

// Guards take the library's definitions for granted. The first patch of one retires all compiled code, and makes the
// variable the user's, which later guards check.
void note_patch(Cell& cell) {
  if (!cell.in_library) return;
  require_host("it replaces a part of the library");
  cell.in_library = false;
  ++Class::user_edits;
}

void set_module_attribute(Module& module, Name name, Value value) {
  if (staging) module.get(name);  // A rollback must find the postponed definition's value.
  if (is_users_edit()) {
    if (!staging && !module.find(name)) ++Class::user_edits;  // No guard has checked that it was absent.
    note_patch(module.variable(name));
  }
  module.postponed.erase(name);
  module.variable(name).set(std::move(value));
}

void set_class_attribute(Class& cls, Name name, Value value) {
  const bool by_user = is_users_edit();
  if (by_user && cls.native_base == &cls) {
    raise("TypeError", "cannot set '{}' attribute of immutable type '{}'", name->text(), cls.name->text());
  }
  if (name == "__name__"_name || name == "__qualname__"_name) {
    if (!value.is(Kind::Str)) raise("TypeError", "can only assign string to {}.{}", cls.name->text(), name->text());
    if (cls.born < interpreter.clock.start) escape("a class is renamed");
    (name == "__name__"_name ? cls.name : cls.qualified_name) = intern(text_of(value));
    return;
  }
  Cell* cell = cls.find(name);
  if (by_user && cell) note_patch(*cell);
  const bool was_set = cell && cell->peek().is_bound();
  if (by_user && was_set != value.is_bound() && (!staging || cls.born < interpreter.clock.start)) ++Class::user_edits;
  cls.set(name, std::move(value));
}

bool has_own_attribute(Object& object, Name name) {
  if (object.kind() != Kind::Class) return surely_set(find_own_attribute(object, name), name).is_bound();
  const Cell* cell = static_cast<Class&>(object).find(name);
  return cell && cell->get().is_bound();
}

bool takes_attributes(const Value& object) {
  return object.is(Kind::Class) || object.is(Kind::Module) ||
         (!object.is_symbolic() && class_of(object)->has_attributes);
}

void change_class(const Value& object, const Value& value) {
  auto* cls = value.as<Class>();
  const Class* old = class_of(object);
  if (!cls || cls->native_base != old->native_base || cls->native_base == cls || old->native_base == old) {
    raise("TypeError", "__class__ assignment only supported between classes with the same built-in base");
  }
  object.object()->will_write();
  object.object()->set_class(cls);
}

void replace_attributes(Object& object, const Value& value) {
  auto* dict = value.as<Dict>();
  if (!dict) raise("TypeError", "__dict__ must be set to a dictionary");
  Instance& attributes = object.writable_attributes();
  for (const auto& [name, old] : attributes.all()) attributes.set(name, {});
  for (const Dict::Entry& entry : dict->entries()) {
    if (entry.key.is_bound()) attributes.set(intern(text_of(entry.key)), entry.value);
  }
  require_host("an object's __dict__ is replaced");
  dict->mirror(object);
}

// The attributes that read as native getters and can still be assigned. Gives whether `name` is one.
bool set_built_in(const Value& object, Name name, const Value& value) {
  if (!value.is_bound() || !takes_attributes(object)) return false;
  if (name == "__class__"_name) {
    change_class(object, value);
  } else if (object.is(Kind::Class)) {
    if (name != "__name__"_name && name != "__qualname__"_name && name != "__module__"_name && name != "__doc__"_name)
      return false;
    set_own_attribute(*object.object(), name, value);
  } else {
    if (name != "__dict__"_name || object.is(Kind::Module)) return false;
    replace_attributes(*object.object(), value);
  }
  return true;
}

void set_through(const Value& descriptor, const Value& object, Name name, const Value& value) {
  const auto* property = descriptor.as<Property>();
  if (property && property->cls() == types.property) {
    const Value function = property->field(value.is_bound() ? Property::kSetter : Property::kDeleter);
    if (!function.is_none()) {
      value.is_bound() ? call(function, {object, value}) : call(function, {object});
    } else if (!set_built_in(object, name, value)) {
      raise("AttributeError", "property '{}' of '{}' object has no {}", name->text(), type_name(object),
            value.is_bound() ? "setter" : "deleter");
    }
  } else if (value.is_bound()) {
    if (!call_special(descriptor, "__set__"_name, {object, value}).is_bound()) raise("AttributeError", "__set__");
  } else if (!call_special(descriptor, "__delete__"_name, {object}).is_bound()) {
    raise("AttributeError", "__delete__");
  }
}

bool is_exception_field(Name name) {
  return name == "args"_name || name == "__cause__"_name || name == "__context__"_name ||
         name == "__suppress_context__"_name;
}

}  // namespace

Value find_plain_attribute(const Value& object, Name name) {
  if (const auto* super = object.as<Super>(); super && name != "__class__"_name) {
    if (Value found = super->find(name); found.is_bound()) return found;
  }
  Class* cls = class_of(object);
  const Value inherited = cls->lookup(name);
  if (object.is_object() && !(is_data_descriptor(inherited) && class_of(inherited)->lookup_cell("__get__"_name))) {
    Value own = find_own_attribute(*object.object(), name);
    if (own.is(Kind::Choice) && inherited.is_bound())
      return staging->split(own,
                            [&](const Value& each) { return each.is_bound() ? each : bind(inherited, object, cls); });
    if (own.is_bound()) return own;
  }
  if (inherited.is_bound()) return bind(inherited, object, cls);
  const auto* method = object.as<Method>();
  return method ? find_attribute(method->function(), name) : Value();
}

Value get_attribute(const Value& object, Name name) {
  if (object.is(Kind::Choice))
    return staging->split(object, [&](const Value& each) { return get_attribute(each, name); });
  Value found = search(object, name);
  if (!found.is_bound()) raise_attribute_error(object, name);
  return found.is(Kind::Choice) ? staging->bound(found, [&] { raise_attribute_error(object, name); }) : found;
}

Value find_attribute(const Value& object, Name name) {
  if (object.is(Kind::Choice)) {
    return surely_set(staging->split(object, [&](const Value& each) { return find_attribute(each, name); }), name);
  }
  try {
    return surely_set(search(object, name), name);
  } catch (const Error& error) {
    if (!error.is("AttributeError")) throw;
    return {};
  }
}

void set_attribute(const Value& object, Name name, Value value) {
  if (object.is(Kind::Choice)) {
    staging->split(object, [&](const Value& each) {
      set_attribute(each, name, value);
      return Value::none();
    });
  } else if (value.is_bound() && overrides(class_of(object), "__setattr__"_name)) {
    call_special(object, "__setattr__"_name, {name, value});
  } else if (!value.is_bound() && overrides(class_of(object), "__delattr__"_name)) {
    call_special(object, "__delattr__"_name, {name});
  } else {
    set_plain_attribute(object, name, std::move(value));
  }
}

void set_plain_attribute(const Value& object, Name name, Value value) {
  const Value inherited = class_of(object)->lookup(name);
  if (is_data_descriptor(inherited)) return set_through(inherited, object, name, value);
  if (!takes_attributes(object)) {
    if (!inherited.is_bound()) raise_attribute_error(object, name);
    raise("AttributeError", "'{}' object attribute '{}' is read-only", type_name(object), name->text());
  }
  if (!value.is_bound() && !has_own_attribute(*object.object(), name)) raise_attribute_error(object, name);
  if (auto* dict = object.as<Dict>(); dict && dict->mirrors(*dict)) {  // After `self.__dict__ = self`.
    value.is_bound() ? dict->set(name, std::move(value)) : void(dict->erase(name));
  } else {
    set_own_attribute(*object.object(), name, std::move(value));
  }
}

void set_own_attribute(Object& object, Name name, Value value) {
  if (object.kind() == Kind::Class) {
    set_class_attribute(static_cast<Class&>(object), name, std::move(value));
  } else if (object.kind() == Kind::Module) {
    set_module_attribute(static_cast<Module&>(object), name, std::move(value));
  } else {
    object.writable_attributes().set(name, std::move(value));
  }
}

Value attribute_dict(const Value& object) {
  if (!takes_attributes(object)) return {};
  const auto dict = make<Dict>();
  const auto add = [&](Name name, const Value& value) {
    if (value.is_bound()) dict->set(name, surely_set(value, name));
  };
  if (const auto* cls = object.as<Class>()) {
    for (const auto& [name, cell] : cls->all()) add(name, cell->get());
    return dict;
  }
  if (auto* module = object.as<Module>()) {
    for (Name name : module->names()) add(name, module->get(name));
  } else if (const Instance* attributes = object.object()->attributes()) {
    for (const auto& [name, value] : attributes->all()) {
      if (!object.is(Kind::Exception) || !is_exception_field(name)) add(name, value);
    }
  } else {
    object.object()->did_read();
  }
  dict->mirror(*object.object());
  return dict;
}

std::vector<Name> attribute_names(const Value& object) {
  if (auto* module = object.as<Module>()) return module->names();
  std::vector<Name> names;
  if (const Instance* attributes = object.is_object() ? object.object()->attributes() : nullptr) {
    for (const auto& [name, value] : attributes->all()) names.push_back(name);
  }
  for (const Class* ancestor : (object.is(Kind::Class) ? object.as<Class>() : class_of(object))->mro) {
    for (const auto& [name, cell] : ancestor->all()) {
      if (cell->peek().is_bound()) names.push_back(name);
    }
  }
  return names;
}

}  // namespace msc::py
