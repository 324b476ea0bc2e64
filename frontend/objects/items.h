// The fast paths of `container[index]`, which the evaluator inlines and the protocol tries first.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::py {

// Null if the index is out of range.
template <class Items>
auto* item_at(Items& items, std::int64_t index) {
  const auto position = static_cast<std::size_t>(index) + (index < 0 ? items.size() : 0);
  return position < items.size() ? &items[position] : nullptr;
}

// An item of a plain list, tuple or dict in host code. Null if only get_item can tell.
[[gnu::always_inline]] inline const Value* find_item(const Value& container, const Value& index) {
  if (!container.is_object() || staging) return nullptr;
  const Object* object = container.object();
  if (object->cls() == types.dict) return static_cast<const Dict*>(object)->find(index);
  if (!index.is_int()) return nullptr;
  if (object->cls() == types.list) return item_at(static_cast<const List*>(object)->peek(), index.as_int());
  if (object->cls() == types.tuple) return item_at(static_cast<const Tuple*>(object)->peek(), index.as_int());
  return nullptr;
}

// The same for a store, which moves from `value`. False if only set_item can do it.
[[gnu::always_inline]] inline bool store_item(const Value& container, const Value& index, Value& value) {
  if (!container.is_object() || staging) return false;
  Object* object = container.object();
  if (object->cls() == types.dict) {
    static_cast<Dict*>(object)->set(index, std::move(value));
    return true;
  }
  if (object->cls() != types.list || !index.is_int()) return false;
  Value* item = item_at(static_cast<List*>(object)->writable_items(), index.as_int());
  if (item) *item = std::move(value);
  return item != nullptr;
}

}  // namespace msc::py
