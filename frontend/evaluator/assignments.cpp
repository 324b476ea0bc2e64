// Assignment, unpacking and `del`.
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/iterators.h"

namespace msc::py {
namespace {

class SeveralTargets : public Target {
 public:
  SeveralTargets(const Node& node, std::vector<TargetPtr> targets) : Target(node), targets_(std::move(targets)) {}

  void remove(Frame& frame) const override {
    for (const TargetPtr& target : targets_) target->remove(frame);
  }

 protected:
  std::vector<TargetPtr> targets_;

 private:
  void assign(Frame& frame, Value&& value) const override {
    for (const TargetPtr& target : targets_) target->store(frame, Value(value));
  }
};

class Unpack final : public SeveralTargets {
 public:
  static constexpr std::size_t kNoStar = SIZE_MAX;

  Unpack(const Node& node, std::vector<TargetPtr> targets, std::size_t star)
      : SeveralTargets(node, std::move(targets)), star_(star) {}

 private:
  void assign(Frame& frame, Value&& value) const override {
    frame.at = node;
    const Value tuple = fits(value) ? std::move(value) : one_for_each(std::move(value));
    for (std::size_t i = 0; i < targets_.size(); ++i) targets_[i]->store(frame, item(tuple, i));
  }

  bool fits(const Value& value) const {
    return star_ == kNoStar && class_of(value) == types.tuple && value.as<Tuple>()->items().size() == targets_.size();
  }

  static Value item(const Value& tuple, std::size_t index) {
    if (const Tuple* known = tuple.as<Tuple>()) return known->items()[index];
    return staging->split(tuple, [&](const Value& each) { return item(each, index); });
  }

  // A tuple with an item for each target, or a Choice of such tuples.
  Value one_for_each(Value value) const {
    if (value.is(Kind::Choice)) return staging->split(value, [&](const Value& each) { return one_for_each(each); });
    if (!value.is_object()) raise("TypeError", "cannot unpack non-iterable {} object", type_name(value));
    if (star_ != kNoStar) return make_tuple(with_rest(collect(value)));
    return fits(value) ? value : make_tuple(exactly(value));
  }

  std::vector<Value> exactly(const Value& iterable) const {
    const std::size_t count = targets_.size();
    const Ref<Iterator> iterator = iterate(iterable);
    std::vector<Value> items;
    items.reserve(count);
    for (Value next = iterator->next(); next.is_bound(); next = iterator->next()) {
      if (items.size() == count) raise("ValueError", "too many values to unpack (expected {})", count);
      items.push_back(std::move(next));
    }
    if (items.size() < count) {
      raise("ValueError", "not enough values to unpack (expected {}, got {})", count, items.size());
    }
    return items;
  }

  std::vector<Value> with_rest(std::vector<Value> items) const {
    const std::size_t least = targets_.size() - 1;
    if (items.size() < least) {
      raise("ValueError", "not enough values to unpack (expected at least {}, got {})", least, items.size());
    }
    const auto first = items.begin() + static_cast<std::ptrdiff_t>(star_);
    const auto last = first + static_cast<std::ptrdiff_t>(items.size() - least);
    const Value rest = make_list({first, last});
    items.insert(items.erase(first, last), rest);
    return items;
  }

  std::size_t star_;
};

bool is_plain_tuple(const Node& node) {
  return node.kind == Syntax::Tuple &&
         std::ranges::none_of(node.children(), [](const Node& each) { return each.kind == Syntax::Starred; });
}

}  // namespace

StmtPtr Compiler::assign(const Node& node, TargetPtr target, ExprPtr value) {
  return make_stmt(node, [target = std::move(target), value = std::move(value)](Frame& frame) {
    target->store(frame, value->eval(frame));
  });
}

TargetPtr Compiler::assignment_target(const Node& node) {
  if (node.child_count == 2) return target(node[1]);
  std::vector<TargetPtr> targets;
  for (const Node& each : node.children().subspan(1)) targets.push_back(target(each));
  return std::make_unique<SeveralTargets>(node, std::move(targets));
}

StmtPtr Compiler::assignment(const Node& node) {
  const bool is_parallel = node.child_count == 2 && is_plain_tuple(node[0]) && is_plain_tuple(node[1]) &&
                           node[0].child_count == node[1].child_count;
  if (!is_parallel) {
    ExprPtr value = expression(node[0]);
    return assign(node, assignment_target(node), std::move(value));
  }
  std::vector<ExprPtr> values;  // `a, b = b, a + b` makes no tuple.
  std::vector<TargetPtr> targets;
  for (const Node& each : node[0].children()) values.push_back(expression(each));
  for (const Node& each : node[1].children()) targets.push_back(target(each));
  return make_stmt(node, [targets = std::move(targets), values = std::move(values)](Frame& frame) {
    ValueBuffer<4> buffer(values.size());
    for (const ExprPtr& value : values) buffer.push(*value, frame);
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i]->store(frame, std::move(buffer.data()[i]));
  });
}

StmtPtr Compiler::annotated_assignment(const Node& node) {
  std::vector<StmtPtr> statements;
  if (node[2].present()) {
    statements.push_back(numbered([&] {
      ExprPtr value = expression(node[2]);
      return assign(node, target(node[0]), std::move(value));
    }));
  }
  if (scope_->type == Scope::Type::Class && node[0].kind == Syntax::Name) {
    const syntax::Span span = node[1].span;
    const Name annotation = intern(
        node[1].kind == Syntax::String ? node[1].text() : code_.source->text.substr(span.begin, span.end - span.begin));
    statements.push_back(
        make_stmt(node, [&node, annotation, slot = resolve("__annotations__"_name).slot](Frame& frame) {
          if (!frame.slots[slot].is_bound()) frame.store(slot, make<Dict>());
          set_item(frame.slots[slot], intern(node[0].text()), annotation);
        }));
  }
  return sequence(node, std::move(statements));
}

StmtPtr Compiler::deletion(const Node& node) {
  return make_stmt(node, [target = unpacking_target(node)](Frame& frame) { target->remove(frame); });
}

ExprPtr Compiler::walrus(const Node& node) {
  ExprPtr value = expression(node[1]);
  return make_expr(node, [value = std::move(value), name = target(node[0])](Frame& frame) {
    Value result = value->eval(frame);
    name->store(frame, Value(result));
    return result;
  });
}

TargetPtr Compiler::unpacking_target(const Node& node) {
  std::vector<TargetPtr> targets;
  std::size_t star = Unpack::kNoStar;
  for (const Node& each : node.children()) {
    if (each.kind == Syntax::Starred) star = targets.size();
    targets.push_back(target(each.kind == Syntax::Starred ? each[0] : each));
  }
  return std::make_unique<Unpack>(node, std::move(targets), star);
}

}  // namespace msc::py
