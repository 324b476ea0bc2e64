// Reading and writing attributes and items.
#include <algorithm>
#include <array>

#include "frontend/evaluator/attribute_cache.h"
#include "frontend/evaluator/compiler.h"

namespace msc::py {

void AttributeCache::learn_class(Object& owner, Name hook) {
  class_ = owner.cls();
  version_ = Class::version;
  const Kind kind = owner.kind();
  const bool forwards = kind == Kind::Class || kind == Kind::Module || kind == Kind::Super || kind == Kind::Method;
  is_plain_ = !forwards && class_->lookup_cell(hook) == types.object->lookup_cell(hook);
  inherited_ = class_->lookup_cell(name_);
}

void AttributeCache::learn_layout(const Instance& attributes) {
  layout_ = attributes.layout;
  slot_ = layout_->find(name_);
}

const Value* AttributeCache::find_in_module(Object& owner) {
  if (owner.kind() != Kind::Module || inherited_) return nullptr;
  if (module_.get() != &owner || !global_) {
    module_ = static_cast<Module*>(&owner);
    global_ = module_->find(name_);
  }
  return global_ && global_->peek().is_bound() ? &global_->peek() : nullptr;
}

void AttributeCache::store_own(Instance& owner, Value&& value) {
  if (Value* own = own_slot(owner)) {
    *own = std::move(value);
  } else {
    set_plain_attribute(&owner, name_, std::move(value));
  }
}

Value load_attribute(const Value& object, Name name) {
  Value value = get_attribute(object, name);
  if (!value.is(Kind::Choice)) return value;
  return staging->bound(value, [&] { raise_attribute_error(object, name); });
}

namespace {

[[gnu::always_inline]] inline Value read_attribute(Frame& frame, const Node* site, AttributeCache& cache,
                                                   const Value& object) {
  bool needs_self = false;
  if (const Value* found = cache.find(object, needs_self); found && !needs_self) return *found;
  frame.at = site;
  return load_attribute(object, cache.name());
}

class Attribute final : public Expr {
 public:
  Attribute(const Node& node, ExprPtr object) : Expr(node), object_(std::move(object)), cache_(intern(node.text())) {}

 private:
  Value compute(Frame& frame) const override { return read_attribute(frame, node, cache_, object_->eval(frame)); }

  ExprPtr object_;
  mutable AttributeCache cache_;
};

class AttributeTarget final : public Target {
 public:
  AttributeTarget(const Node& node, ExprPtr object)
      : Target(node), object_(std::move(object)), reads_(intern(node.text())), writes_(reads_.name()) {}

  void remove(Frame& frame) const override {
    const Value object = object_->eval(frame);
    frame.at = node;
    set_attribute(object, writes_.name(), {});
  }

  void update(Frame& frame, FunctionRef<Value(Value)> change) const override {
    const Value object = object_->eval(frame);
    Value value = change(read_attribute(frame, node, reads_, object));
    frame.at = node;
    writes_.store(object, std::move(value));
  }

 private:
  void assign(Frame& frame, Value&& value) const override {
    const Value object = object_->eval(frame);
    frame.at = node;
    writes_.store(object, std::move(value));
  }

  ExprPtr object_;
  mutable AttributeCache reads_;
  mutable AttributeCache writes_;
};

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

Value read_item(const Value& container, const Value& index, bool for_store) {
  const ScopedValue purpose(interpreter.subscripts_for_store, for_store);
  return get_item(container, index);
}

// The library's own subscripts leave the purpose as the user's set it.
Value subscripted(const Frame& frame, const Value& container, const Value& index, bool for_store) {
  if (!for_store && frame.code->source->is_library) return get_item(container, index);
  return read_item(container, index, for_store);
}

void write_item(const Value& container, const Value& index, Value&& value) {
  if (container.is_object() && !staging) {
    Object* object = container.object();
    if (object->cls() == types.dict) return static_cast<Dict*>(object)->set(index, std::move(value));
    if (object->cls() == types.list && index.is_int()) {
      if (Value* item = item_at(static_cast<List*>(object)->writable_items(), index.as_int())) {
        *item = std::move(value);
        return;
      }
    }
  }
  set_item(container, index, std::move(value));
}

class Subscript final : public Expr {
 public:
  Subscript(const Node& node, ExprPtr container, ExprPtr index, bool for_store)
      : Expr(node), container_(std::move(container)), index_(std::move(index)), for_store_(for_store) {}

 private:
  Value compute(Frame& frame) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    if (const Value* item = find_item(container, index)) return *item;
    return subscripted(frame, container, index, for_store_);
  }

  ExprPtr container_;
  ExprPtr index_;
  bool for_store_;
};

// `container[start:stop:step]`, which for a run of a plain list in host code makes no slice object.
class SliceSubscript final : public Expr {
 public:
  SliceSubscript(const Node& node, ExprPtr container, std::array<ExprPtr, 3> bounds, bool for_store)
      : Expr(node), container_(std::move(container)), bounds_(std::move(bounds)), for_store_(for_store) {}

 private:
  Value compute(Frame& frame) const override {
    const Value container = container_->eval(frame);
    Value start = bounds_[0]->eval(frame);
    Value stop = bounds_[1]->eval(frame);
    Value step = bounds_[2]->eval(frame);
    frame.at = node;
    if (!staging && class_of(container) == types.list && is_plain(start) && is_plain(stop) && step.is_none())
      return run_of(container.as<List>()->peek(), start, stop);
    return subscripted(frame, container, make<Slice>(std::move(start), std::move(stop), std::move(step)), for_store_);
  }

  static bool is_plain(const Value& bound) { return bound.is_int() || bound.is_none(); }

  static Value run_of(const std::vector<Value>& items, const Value& start, const Value& stop) {
    const std::int64_t size = std::ssize(items);
    const std::int64_t first = start.is_none() ? 0 : clamp_position(start.as_int(), size);
    const std::int64_t last = stop.is_none() ? size : std::max(first, clamp_position(stop.as_int(), size));
    return make_list({items.begin() + first, items.begin() + last});
  }

  ExprPtr container_;
  std::array<ExprPtr, 3> bounds_;
  bool for_store_;
};

class SubscriptTarget final : public Target {
 public:
  SubscriptTarget(const Node& node, ExprPtr container, ExprPtr index)
      : Target(node), container_(std::move(container)), index_(std::move(index)) {}

  void remove(Frame& frame) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    set_item(container, index, {});
  }

  void update(Frame& frame, FunctionRef<Value(Value)> change) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    const Value* item = find_item(container, index);
    Value value = change(item ? *item : read_item(container, index, false));
    frame.at = node;
    write_item(container, index, std::move(value));
  }

 private:
  void assign(Frame& frame, Value&& value) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    write_item(container, index, std::move(value));
  }

  ExprPtr container_;
  ExprPtr index_;
};

}  // namespace

ExprPtr Compiler::attribute(const Node& node) { return std::make_unique<Attribute>(node, expression(node[0])); }

TargetPtr Compiler::attribute_target(const Node& node) {
  return std::make_unique<AttributeTarget>(node, expression(node[0]));
}

ExprPtr Compiler::stored_container(const Node& node) {
  return node.kind == Syntax::Subscript ? subscript(node, true) : expression(node);
}

ExprPtr Compiler::subscript(const Node& node, bool for_store) {
  ExprPtr container = for_store ? stored_container(node[0]) : expression(node[0]);
  if (const Node& slice = node[1]; slice.kind == Syntax::Slice) {
    std::array bounds{expression(slice[0]), expression(slice[1]), expression(slice[2])};
    return std::make_unique<SliceSubscript>(node, std::move(container), std::move(bounds), for_store);
  }
  return std::make_unique<Subscript>(node, std::move(container), expression(node[1]), for_store);
}

TargetPtr Compiler::subscript_target(const Node& node) {
  ExprPtr container = stored_container(node[0]);
  return std::make_unique<SubscriptTarget>(node, std::move(container), expression(node[1]));
}

}  // namespace msc::py
