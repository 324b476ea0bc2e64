// Assignment, unpacking and `del`.
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/iterators.h"

namespace msc::py {
namespace {

class Assign final : public Stmt {
 public:
  Assign(const Node& node, TargetPtr target, ExprPtr value)
      : Stmt(node), target_(std::move(target)), value_(std::move(value)) {}

  Flow run(Frame& frame) const override {
    target_->store(frame, value_->eval(frame));
    return Flow::Next;
  }

 private:
  TargetPtr target_;
  ExprPtr value_;
};

// `a, b = b, a + b`, with no tuple.
class ParallelAssign final : public Stmt {
 public:
  ParallelAssign(const Node& node, std::vector<TargetPtr> targets, std::vector<ExprPtr> values)
      : Stmt(node), targets_(std::move(targets)), values_(std::move(values)) {}

  Flow run(Frame& frame) const override {
    ValueBuffer<4> buffer(values_.size());
    for (const ExprPtr& value : values_) buffer.push(*value, frame);
    for (std::size_t i = 0; i < targets_.size(); ++i) targets_[i]->store(frame, std::move(buffer.data()[i]));
    return Flow::Next;
  }

 private:
  std::vector<TargetPtr> targets_;
  std::vector<ExprPtr> values_;
};

class Walrus final : public Expr {
 public:
  Walrus(const Node& node, TargetPtr target, ExprPtr value)
      : Expr(node), target_(std::move(target)), value_(std::move(value)) {}

 private:
  Value compute(Frame& frame) const override {
    Value value = value_->eval(frame);
    target_->store(frame, Value(value));
    return value;
  }

  TargetPtr target_;
  ExprPtr value_;
};

class Delete final : public Stmt {
 public:
  Delete(const Node& node, TargetPtr target) : Stmt(node), target_(std::move(target)) {}

  Flow run(Frame& frame) const override {
    target_->remove(frame);
    return Flow::Next;
  }

 private:
  TargetPtr target_;
};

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

// An entry of a class's `__annotations__`.
class Annotate final : public Stmt {
 public:
  Annotate(const Node& node, int slot, Name annotation) : Stmt(node), slot_(slot), annotation_(annotation) {}

  Flow run(Frame& frame) const override {
    if (!frame.slots[slot_].is_bound()) frame.store(slot_, make<Dict>());
    set_item(frame.slots[slot_], intern((*node)[0].text()), annotation_);
    return Flow::Next;
  }

 private:
  int slot_;
  Name annotation_;
};

bool is_plain_tuple(const Node& node) {
  return node.kind == Syntax::Tuple &&
         std::ranges::none_of(node.children(), [](const Node& each) { return each.kind == Syntax::Starred; });
}

}  // namespace

StmtPtr Compiler::assign(const Node& node, TargetPtr target, ExprPtr value) {
  return std::make_unique<Assign>(node, std::move(target), std::move(value));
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
  std::vector<ExprPtr> values;
  std::vector<TargetPtr> targets;
  for (const Node& each : node[0].children()) values.push_back(expression(each));
  for (const Node& each : node[1].children()) targets.push_back(target(each));
  return std::make_unique<ParallelAssign>(node, std::move(targets), std::move(values));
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
    const std::string_view annotation =
        node[1].kind == Syntax::String ? node[1].text() : code_.source->text.substr(span.begin, span.end - span.begin);
    statements.push_back(std::make_unique<Annotate>(node, resolve("__annotations__"_name).slot, intern(annotation)));
  }
  return sequence(node, std::move(statements));
}

StmtPtr Compiler::deletion(const Node& node) { return std::make_unique<Delete>(node, unpacking_target(node)); }

ExprPtr Compiler::walrus(const Node& node) {
  ExprPtr value = expression(node[1]);
  return std::make_unique<Walrus>(node, target(node[0]), std::move(value));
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
