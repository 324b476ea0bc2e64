// Reading and writing attributes and items.
#include <array>

#include "frontend/evaluator/attribute_cache.h"
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/items.h"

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

namespace {

[[gnu::always_inline]] inline Value read_attribute(Frame& frame, const Node* site, AttributeCache& cache,
                                                   const Value& object) {
  bool needs_self = false;
  if (const Value* found = cache.find(object, needs_self); found && !needs_self) return *found;
  frame.at = site;
  return get_attribute(object, cache.name());
}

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

Value read_item(const Value& container, const Value& index, bool for_store) {
  const ScopedValue purpose(interpreter.subscripts_for_store, for_store);
  return get_item(container, index);
}

// The library's own subscripts leave the purpose as the user's set it.
Value subscripted(const Frame& frame, const Value& container, const Value& index, bool for_store) {
  if (!for_store && frame.code->source->is_library) return get_item(container, index);
  return read_item(container, index, for_store);
}

bool is_plain_bound(const Value& bound) { return bound.is_int() || bound.is_none(); }

Value run_of(const std::vector<Value>& items, const Value& start, const Value& stop) {
  const std::int64_t size = std::ssize(items);
  const std::int64_t first = start.is_none() ? 0 : clamp_position(start.as_int(), size);
  const std::int64_t last = stop.is_none() ? size : std::max(first, clamp_position(stop.as_int(), size));
  return make_list({items.begin() + first, items.begin() + last});
}

class SubscriptTarget final : public Target {
 public:
  SubscriptTarget(const Node& node, ExprPtr container, ExprPtr index)
      : Target(node), container_(std::move(container)), index_(std::move(index)) {}

  void update(Frame& frame, FunctionRef<Value(Value)> change) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    const Value* item = find_item(container, index);
    Value value = change(item ? *item : read_item(container, index, false));
    frame.at = node;
    if (!store_item(container, index, value)) set_item(container, index, std::move(value));
  }

 private:
  void assign(Frame& frame, Value&& value) const override {
    const Value container = container_->eval(frame);
    const Value index = index_->eval(frame);
    frame.at = node;
    if (!value.is_bound() || !store_item(container, index, value)) set_item(container, index, std::move(value));
  }

  ExprPtr container_;
  ExprPtr index_;
};

}  // namespace

ExprPtr Compiler::attribute(const Node& node) {
  AttributeCache cache(intern(node.text()));
  return make_expr(node, [&node, cache, object = expression(node[0])](Frame& frame) mutable {
    return read_attribute(frame, &node, cache, object->eval(frame));
  });
}

TargetPtr Compiler::attribute_target(const Node& node) {
  return std::make_unique<AttributeTarget>(node, expression(node[0]));
}

ExprPtr Compiler::stored_container(const Node& node) {
  return node.kind == Syntax::Subscript ? subscript(node, true) : expression(node);
}

ExprPtr Compiler::subscript(const Node& node, bool for_store) {
  ExprPtr container = for_store ? stored_container(node[0]) : expression(node[0]);
  if (node[1].kind != Syntax::Slice) {
    return make_expr(node,
                     [&node, for_store, container = std::move(container), index = expression(node[1])](Frame& frame) {
                       const Value object = container->eval(frame);
                       const Value key = index->eval(frame);
                       frame.at = &node;
                       if (const Value* item = find_item(object, key)) return *item;
                       return subscripted(frame, object, key, for_store);
                     });
  }
  std::array bounds{expression(node[1][0]), expression(node[1][1]), expression(node[1][2])};
  return make_expr(node, [&node, for_store, container = std::move(container),
                          bounds = std::move(bounds)](Frame& frame) {
    const Value object = container->eval(frame);
    Value start = bounds[0]->eval(frame);
    Value stop = bounds[1]->eval(frame);
    Value step = bounds[2]->eval(frame);
    frame.at = &node;
    if (!staging && class_of(object) == types.list && is_plain_bound(start) && is_plain_bound(stop) && step.is_none())
      return run_of(object.as<List>()->peek(), start, stop);  // With no slice object.
    return subscripted(frame, object, make<Slice>(std::move(start), std::move(stop), std::move(step)), for_store);
  });
}

TargetPtr Compiler::subscript_target(const Node& node) {
  ExprPtr container = stored_container(node[0]);
  return std::make_unique<SubscriptTarget>(node, std::move(container), expression(node[1]));
}

}  // namespace msc::py
