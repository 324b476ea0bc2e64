#include "frontend/objects/descriptors.h"

#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

template <Property::Part kPart>
Value part_of(const Value& self) {
  return self.as<Property>()->field(kPart);
}

template <Property::Part kPart>
Value replace_part(const Args& args) {
  args.expect("property", 2, 2);
  const Property& self = self_of<Property>(args, types.property);
  if (const Ref<Property> native = self.with_part(kPart, args[1])) return native;
  Value parts[] = {self.field(0), self.field(1), self.field(2)};
  parts[kPart] = args[1];
  return call(self.cls(), Args{parts, std::size(parts)});
}

template <Property::Part kPart>
Value call_part(const Args& args) {
  const Value function = self_of<Property>(args, types.property).field(kPart);
  if (function.is_none())
    raise("AttributeError", "property has no {}", kPart == Property::kSetter ? "setter" : "deleter");
  return call(function, args.rest());
}

// The object and class that `__get__` was given.
std::pair<Value, Class*> get_arguments(const Args& args) {
  args.expect("__get__", 2, 3);
  Class* cls = args.size() == 3 ? args[2].as<Class>() : nullptr;
  return {args[1].is_none() ? Value() : args[1], cls ? cls : class_of(args[1])};
}

template <class Descriptor>
void define_constructor(Class* cls) {
  cls->static_method("__new__", [cls](const Args& args) -> Value {
    auto descriptor = make<Descriptor>();
    descriptor->set_class(requested_class(cls, args));
    return descriptor;
  });
}

void define_property() {
  Class* cls = types.property;
  define_constructor<Property>(cls);
  cls->method("__init__", [](const Args& args) {
    auto& self = self_of<Property>(args, types.property);
    const auto given = args.rest().bind("property", {"fget", "fset", "fdel", "doc"}, 0);
    for (std::size_t part = 0; part < 3; ++part)
      self.set_field(part, given[part].is_bound() ? given[part] : Value::none());
    if (given[3].is_bound()) self.writable_attributes().set("__doc__"_name, given[3]);
    return Value::none();
  });
  cls->method("__get__", [](const Args& args) {
    const Value self = get_arguments(args).first;
    const Value result = self.is_bound() ? self_of<Property>(args, types.property).get(self) : args[0];
    if (!result.is_bound()) raise("AttributeError", "property has no getter");
    return result;
  });
  cls->method("__set__", call_part<Property::kSetter>);
  cls->method("__delete__", call_part<Property::kDeleter>);
  cls->method("getter", replace_part<Property::kGetter>);
  cls->method("setter", replace_part<Property::kSetter>);
  cls->method("deleter", replace_part<Property::kDeleter>);
  cls->getter("fget", part_of<Property::kGetter>);
  cls->getter("fset", part_of<Property::kSetter>);
  cls->getter("fdel", part_of<Property::kDeleter>);
  define_default(cls, "__doc__",
                 [](const Value& self) { return get_attribute(part_of<Property::kGetter>(self), "__doc__"_name); });
  define_default(cls, "__isabstractmethod__", [](const Value& self) {
    return find_attribute(part_of<Property::kGetter>(self), "__isabstractmethod__"_name);
  });
}

template <class Wrapper>
void define_wrapper(Class* cls) {
  define_constructor<Wrapper>(cls);
  cls->method("__init__", [cls](const Args& args) {
    args.rest().expect(cls->name->text(), 1, 1);
    self_of<Wrapper>(args, cls).set_field(0, args[1]);
    return Value::none();
  });
  cls->method("__get__", [cls](const Args& args) {
    const auto [self, owner] = get_arguments(args);
    return bind(make<Wrapper>(self_of<Wrapper>(args, cls).function()), self, owner);
  });
  // The wrapped function's attributes, such as __name__, show through.
  cls->method("__getattr__", [cls](const Args& args) {
    args.expect("__getattr__", 2, 2);
    const Value& function = self_of<Wrapper>(args, cls).function();
    Name name = intern(text_of(args[1]));
    if (!function.is_bound()) raise_attribute_error(args[0], name);
    return name == "__func__"_name || name == "__wrapped__"_name ? function : get_attribute(function, name);
  });
}

void define_super() {
  types.super->static_method("__new__", [](const Args& args) -> Value {
    if (args.size() == 1) raise("RuntimeError", "super(): no arguments");
    args.rest().expect("super", 2, 2);
    const Class* after = args[1].as<Class>();
    if (!after) raise("TypeError", "super() argument 1 must be a type, not {}", type_name(args[1]));
    const Class* cls = args[2].as<Class>();
    if (!is_instance(args[2], after) && !(cls && cls->is_subclass_of(after))) {
      raise("TypeError", "super(type, obj): obj must be an instance or subtype of type");
    }
    return make<Super>(args[1], args[2]);
  });
}

}  // namespace

Property::Property() : WithFields(Kind::Property, types.property) { std::ranges::fill(fields_, Value::none()); }

Property::Property(const Class* owner, NativeGetter getter) : Property() {
  owner_ = owner;
  native_ = getter;
}

Value Property::get(const Value& self) const {
  if (!native_) return field(kGetter).is_none() ? Value() : call(field(kGetter), {self});
  if (!is_instance(self, owner_)) {
    raise("TypeError", "descriptor for '{}' objects doesn't apply to a '{}' object", owner_->name->text(),
          type_name(self));
  }
  return native_(self);
}

Ref<Property> Property::with_part(Part part, const Value& function) const {
  if (!native_ || part == kGetter) return {};
  const auto copy = make<Property>(owner_, native_);
  std::ranges::copy(fields_, std::begin(copy->fields_));
  copy->fields_[part] = function;
  return copy;
}

Ref<Object> Property::blank() const { return native_ ? Ref<Property>() : make<Property>(); }

Super::Super(Value after, Value self) : WithFields(Kind::Super, types.super) {
  fields_[0] = std::move(after);
  fields_[1] = std::move(self);
}

Value Super::find(Name name) const {
  const Class* after = field(0).as<Class>();
  const Value& self = field(1);
  if (!after || self.is(Kind::Choice)) escape("the object of super() is known only at run time");
  const bool through_class = self.is(Kind::Class) && self.as<Class>()->is_subclass_of(after);
  Class* cls = through_class ? self.as<Class>() : class_of(self);
  bool passed = false;
  for (const Class* ancestor : cls->mro) {
    const Cell* cell = passed ? ancestor->find(name) : nullptr;
    if (cell && cell->get().is_bound()) return bind(Value(cell->get()), through_class ? Value() : self, cls);
    passed = passed || ancestor == after;
  }
  return {};
}

Value bind(const Value& found, const Value& self, Class* cls) {
  if (!found.is_object()) return found;
  if (is_plain_method(found)) return self.is_bound() ? Value(make<Method>(found, self)) : found;
  const Class* kind = class_of(found);
  if (found.is(Kind::Choice)) return staging->split(found, [&](const Value& each) { return bind(each, self, cls); });
  if (kind == types.property) return self.is_bound() ? found.as<Property>()->get(self) : found;
  if (kind == types.class_method) return make<Method>(found.as<ClassMethod>()->function(), cls);
  if (kind == types.static_method) return found.as<StaticMethod>()->function();
  if (!kind->lookup_cell("__get__"_name)) return found;
  return call_special(found, "__get__"_name, {self.is_bound() ? self : Value::none(), cls});
}

bool is_data_descriptor(const Value& found) {
  if (!found.is_object() || found.is(Kind::Function) || found.is_symbolic()) return false;
  if (const auto* property = found.as<Property>()) return !property->is_default;
  return class_of(found)->lookup_cell("__set__"_name) || class_of(found)->lookup_cell("__delete__"_name);
}

void define_default(Class* cls, std::string_view name, Property::NativeGetter getter) {
  const auto property = make<Property>(cls, getter);
  property->is_default = true;
  cls->set(intern(name), property);
}

void define_descriptor_classes() {
  define_property();
  define_wrapper<ClassMethod>(types.class_method);
  define_wrapper<StaticMethod>(types.static_method);
  types.static_method->method("__call__", [](const Args& args) {
    return call(self_of<StaticMethod>(args, types.static_method).function(), args.rest());
  });
  types.function->method("__get__", [](const Args& args) {
    const auto [self, owner] = get_arguments(args);
    return bind(&self_of<Function>(args, types.function), self, owner);
  });
  define_super();
}

}  // namespace msc::py
