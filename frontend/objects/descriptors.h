// The built-in descriptors, and how a value found on a class is bound to an object.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::py {

class Property : public WithFields<Property, Object, 3> {
 public:
  enum Part : std::uint8_t { kGetter, kSetter, kDeleter };  // Each is a callable or None.
  using NativeGetter = Value (*)(const Value& self);

  static bool has_kind(Kind kind) { return kind == Kind::Property; }
  Property();
  Property(const Class* owner, NativeGetter getter);

  Value get(const Value& self) const;  // Unbound if there is no getter, or a native one has no value.
  Ref<Property> with_part(Part part, const Value& function) const;  // Null unless the getter is native and stays.
  Ref<Object> blank() const override;
  bool is_mutable() const override { return false; }

  bool is_default = false;  // The object's own attribute of that name comes first, and can be set.

 private:
  const Class* owner_ = nullptr;
  NativeGetter native_ = nullptr;
};

template <Kind kKind>
class FunctionWrapper : public WithFields<FunctionWrapper<kKind>, Object, 1> {
 public:
  static bool has_kind(Kind kind) { return kind == kKind; }
  explicit FunctionWrapper(Value function = {})
      : FunctionWrapper::WithFields(kKind, kKind == Kind::ClassMethod ? types.class_method : types.static_method) {
    this->fields_[0] = std::move(function);
  }

  const Value& function() const { return this->field(0); }
  bool is_mutable() const override { return false; }
};

using ClassMethod = FunctionWrapper<Kind::ClassMethod>;
using StaticMethod = FunctionWrapper<Kind::StaticMethod>;

class Super : public WithFields<Super, Object, 2> {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Super; }
  explicit Super(Value after = {}, Value self = {});

  Value find(Name name) const;  // Unbound if no later class has it.
  bool is_mutable() const override { return false; }
};

// Whether `found` takes the object as its first argument, so that a call needs no Method.
inline bool is_plain_method(const Value& found) {
  return found.is(Kind::Function) || (found.is(Kind::Native) && found.as<Native>()->is_method);
}

// `found.__get__(self, cls)`, or `found` if it is no descriptor. `self` is unbound for an access through the class.
Value bind(const Value& found, const Value& self, Class* cls);

bool is_data_descriptor(const Value& found);

// Like Class::getter, for an attribute that objects may override.
void define_default(Class* cls, std::string_view name, Property::NativeGetter getter);

}  // namespace msc::py
