// What one attribute access found last time, so that host code can skip the search.
#pragma once

#include "frontend/evaluator/tree.h"
#include "frontend/objects/descriptors.h"

namespace msc::py {

class AttributeCache {
 public:
  explicit AttributeCache(Name name) : name_(name) {}

  // The attribute, or null if only get_attribute can tell. `needs_self` is set if it is a method yet to be bound.
  [[gnu::always_inline]] const Value* find(const Value& object, bool& needs_self) {
    if (!object.is_object() || staging) return nullptr;
    Object& owner = *object.object();
    if (owner.cls() != class_ || version_ != Class::version) [[unlikely]]
      learn_class(owner, "__getattribute__"_name);
    if (!is_plain_) return find_in_module(owner);
    const Value* inherited = inherited_ ? &inherited_->peek() : nullptr;
    const bool is_method = inherited && is_plain_method(*inherited);
    if (inherited && !is_method && !is_inert(*inherited)) return nullptr;
    if (const Value* own = own_slot(owner); own && own->is_bound()) return own;
    needs_self = is_method;
    return inherited;
  }

  void store(const Value& object, Value&& value) {
    if (object.is(Kind::Instance) && !staging) {
      auto& owner = *static_cast<Instance*>(object.object());
      if (owner.cls() != class_ || version_ != Class::version) [[unlikely]]
        learn_class(owner, "__setattr__"_name);
      if (is_plain_ && (!inherited_ || is_inert(inherited_->peek()))) return store_own(owner, std::move(value));
    }
    set_attribute(object, name_, std::move(value));
  }

  Name name() const { return name_; }

 private:
  // Whether it is sure not to be a descriptor.
  static bool is_inert(const Value& value) {
    if (!value.is_object()) return value.is_bound();
    const Object& object = *value.object();
    return object.kind() >= Kind::Str && object.kind() <= Kind::Range && !object.cls()->has_attributes;
  }

  Value* own_slot(Object& owner) {
    Instance* attributes = owner.kind() == Kind::Instance ? static_cast<Instance*>(&owner) : owner.attributes();
    if (!attributes) return nullptr;
    if (attributes->layout != layout_) [[unlikely]]
      learn_layout(*attributes);
    return slot_ < 0 ? nullptr : &attributes->slots[slot_];
  }

  void learn_class(Object& owner, Name hook);
  void learn_layout(const Instance& attributes);
  const Value* find_in_module(Object& owner);
  void store_own(Instance& owner, Value&& value);

  Name name_;
  const Class* class_ = nullptr;
  std::uint32_t version_ = 0;
  bool is_plain_ = false;  // The class leaves this kind of access to `object`.
  const Cell* inherited_ = nullptr;
  const Layout* layout_ = nullptr;
  int slot_ = -1;
  Ref<Module> module_;
  const Cell* global_ = nullptr;
};

}  // namespace msc::py
