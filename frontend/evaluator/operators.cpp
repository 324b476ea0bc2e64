// Arithmetic, comparisons and logic. Each operator has its own node, with ints and floats computed in line.
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/dialect.h"
#include "frontend/objects/small_numbers.h"

namespace msc::py {
namespace {

template <BinaryOp kOp>
class Augment final : public Stmt {
 public:
  Augment(const Node& node, TargetPtr target, ExprPtr value, int old_slot)
      : Stmt(node), target_(std::move(target)), value_(std::move(value)), old_slot_(old_slot) {}

  Flow run(Frame& frame) const override {
    const int slot = target_->slot;
    if (slot != kNoSlot && old_slot_ == kNoSlot && frame.slots[slot].is_number()) {
      frame.store(slot, combine(frame, Value(frame.slots[slot])));
      return Flow::Next;
    }
    target_->update(frame, [&](Value old) {
      if (old_slot_ != kNoSlot && !frame.sink) {
        if (!is_resuming(frame)) frame.store(old_slot_, old);
        old = frame.slots[old_slot_];
      }
      return combine(frame, old);
    });
    return Flow::Next;
  }

 private:
  [[gnu::always_inline]] Value combine(Frame& frame, const Value& left) const {
    const Value right = value_->eval(frame);
    if (Value result = on_numbers(kOp, left, right); result.is_bound()) return result;
    frame.at = node;
    return binary_in_place(kOp, left, right);
  }

  TargetPtr target_;
  ExprPtr value_;
  int old_slot_;  // Keeps the target's value while a yield on the right is suspended.
};

// make(op), with the operator, which is at most `kLast`, as a std::integral_constant.
template <auto kLast>
auto with_constant(std::uint8_t op, const auto& make) {
  constexpr int kIndex = static_cast<int>(kLast);
  if constexpr (kIndex > 0)
    if (op != kIndex) return with_constant<static_cast<decltype(kLast)>(kIndex - 1)>(op, make);
  return make(std::integral_constant<decltype(kLast), kLast>());
}

template <CompareOp kOp>
class Comparison final : public Expr {
 public:
  Comparison(const Node& node, ExprPtr left, ExprPtr right)
      : Expr(node), left_(std::move(left)), right_(std::move(right)) {}

  Value test(Frame& frame) const override {
    Value result = evaluate(frame);
    if (!result.is_bool()) result = truth(result);
    return result;
  }

 private:
  Value compute(Frame& frame) const override { return evaluate(frame); }

  [[gnu::always_inline]] Value evaluate(Frame& frame) const {
    const Value left = left_->eval(frame);
    const Value right = right_->eval(frame);
    if constexpr (kOp <= CompareOp::Ge) {
      if (left.is_int() && right.is_int()) return Value::boolean(holds(kOp, left.as_int(), right.as_int()));
      if (left.is_float() && right.is_float()) return Value::boolean(holds(kOp, left.as_float(), right.as_float()));
    } else if constexpr (kOp <= CompareOp::IsNot) {
      if (!staging) return Value::boolean(left.identical(right) == (kOp == CompareOp::Is));
    }
    frame.at = node;
    return compare(kOp, left, right);
  }

  ExprPtr left_;
  ExprPtr right_;
};

// choose(), with no call for a condition that is known. `site` is where a run-time branch is said to be.
template <class Arm>
[[gnu::always_inline]] inline Value pick_arm(Frame& frame, const Node* site, const Value& condition, const Arm& arm) {
  if (condition.is_bool()) return arm(condition.as_bool());
  frame.at = site;
  return choose(condition, arm);
}

class ComparisonChain final : public Expr {
 public:
  ComparisonChain(const Node& node, std::vector<ExprPtr> operands) : Expr(node), operands_(std::move(operands)) {}

  Value test(Frame& frame) const override { return from(frame, operands_[0]->eval(frame), 1, true); }

 private:
  Value compute(Frame& frame) const override { return from(frame, operands_[0]->eval(frame), 1, false); }

  Value from(Frame& frame, const Value& left, std::size_t index, bool as_test) const {
    const Value right = operands_[index]->eval(frame);
    frame.at = node;
    Value result = compare(static_cast<CompareOp>((*node)[index].op), left, right);
    if (index + 1 == operands_.size()) return as_test ? quick_truth(result) : result;
    check_native_stack();
    return pick_arm(frame, node, quick_truth(result), [&](bool held) {
      if (held) return from(frame, right, index + 1, as_test);
      return as_test ? Value::boolean(false) : result;
    });
  }

  std::vector<ExprPtr> operands_;
};

// `and` and `or`.
class ShortCircuit final : public Expr {
 public:
  ShortCircuit(const Node& node, ExprPtr left, ExprPtr right)
      : Expr(node), left_(std::move(left)), right_(std::move(right)), stops_on_(node.kind == Syntax::Or) {}

  Value test(Frame& frame) const override {
    return pick_arm(frame, node, left_->test(frame),
                    [&](bool left) { return left == stops_on_ ? Value::boolean(left) : right_->test(frame); });
  }

 private:
  Value compute(Frame& frame) const override {
    const Value left = left_->eval(frame);
    frame.at = left_->node;
    return finish(frame, left);
  }

  Value finish(Frame& frame, const Value& left) const {
    if (left.is(Kind::Choice)) {  // So that `maybe_none or default` cannot be None.
      return staging->split(left, [&](const Value& each) { return finish(frame, each); });
    }
    return pick_arm(frame, node, quick_truth(left),
                    [&](bool is_true) { return is_true == stops_on_ ? left : right_->eval(frame); });
  }

  ExprPtr left_;
  ExprPtr right_;
  bool stops_on_;
};

class Not final : public Expr {
 public:
  Not(const Node& node, ExprPtr operand) : Expr(node), operand_(std::move(operand)) {}

  Value test(Frame& frame) const override { return logical_not(operand_->test(frame)); }

 private:
  Value compute(Frame& frame) const override {
    if (!interpreter.dialect) return test(frame);
    const Value operand = operand_->eval(frame);
    frame.at = node;
    return in_dialect(operand);
  }

  static Value in_dialect(const Value& operand) {
    if (operand.is(Kind::Choice)) return staging->split(operand, [](const Value& each) { return in_dialect(each); });
    Value answer = operand.is(Kind::Array) ? ask_dialect(&Dialect::logical_not, {operand}) : Value();
    return answer.is_bound() ? answer : logical_not(quick_truth(operand));
  }

  ExprPtr operand_;
};

class Conditional final : public Expr {
 public:
  Conditional(const Node& node, ExprPtr condition, ExprPtr then, ExprPtr otherwise)
      : Expr(node), condition_(std::move(condition)), then_(std::move(then)), otherwise_(std::move(otherwise)) {}

  Value test(Frame& frame) const override {
    return pick_arm(frame, node, condition_->test(frame),
                    [&](bool taken) { return (taken ? then_ : otherwise_)->test(frame); });
  }

 private:
  Value compute(Frame& frame) const override {
    return pick_arm(frame, node, condition_->test(frame),
                    [&](bool taken) { return (taken ? then_ : otherwise_)->eval(frame); });
  }

  ExprPtr condition_;
  ExprPtr then_;
  ExprPtr otherwise_;
};

}  // namespace

ExprPtr Compiler::unary_operation(const Node& node) {
  ExprPtr operand = expression(node[0]);
  if (operand->constant.is_number() && static_cast<UnaryOp>(node.op) == UnaryOp::Minus) {
    return constant(node, unary(UnaryOp::Minus, operand->constant));
  }
  return make_expr(node, [&node, operand = std::move(operand)](Frame& frame) {
    const Value value = operand->eval(frame);
    frame.at = &node;
    return unary(static_cast<UnaryOp>(node.op), value);
  });
}

ExprPtr Compiler::binary_operation(const Node& node) {
  ExprPtr left = expression(node[0]);
  return with_constant<BinaryOp::Or>(node.op, [&](auto op) -> ExprPtr {
    return make_expr(node, [&node, op, left = std::move(left), right = expression(node[1])](Frame& frame) {
      const Value a = left->eval(frame);
      const Value b = right->eval(frame);
      if (Value result = on_numbers(op, a, b); result.is_bound()) return result;
      frame.at = &node;
      return binary(op, a, b);
    });
  });
}

StmtPtr Compiler::augmented_assignment(const Node& node) {
  TargetPtr changed = target(node[0]);
  const int old_slot = beside_yield_ && !contains_yield(node[0]) ? new_slot() : kNoSlot;
  return with_constant<BinaryOp::Or>(node.op, [&](auto op) -> StmtPtr {
    return std::make_unique<Augment<op.value>>(node, std::move(changed), expression(node[1]), old_slot);
  });
}

ExprPtr Compiler::comparison(const Node& node) {
  std::vector<ExprPtr> operands;
  operands.push_back(expression(node[0]));
  for (const Node& link : node.children().subspan(1)) operands.push_back(expression(link[0]));
  if (operands.size() > 2) return std::make_unique<ComparisonChain>(node, std::move(operands));
  return with_constant<CompareOp::NotIn>(node[1].op, [&](auto op) -> ExprPtr {
    return std::make_unique<Comparison<op.value>>(node, std::move(operands[0]), std::move(operands[1]));
  });
}

ExprPtr Compiler::logic(const Node& node) {
  ExprPtr first = expression(node[0]);
  if (node.kind == Syntax::Not) return std::make_unique<Not>(node, std::move(first));
  ExprPtr second = expression(node[1]);
  if (node.kind != Syntax::Conditional)
    return std::make_unique<ShortCircuit>(node, std::move(first), std::move(second));
  return std::make_unique<Conditional>(node, std::move(first), std::move(second), expression(node[2]));
}

}  // namespace msc::py
