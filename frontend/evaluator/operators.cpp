// Arithmetic, comparisons and logic. Each operator has its own node, with ints and floats computed in line.
#include "frontend/evaluator/compiler.h"
#include "frontend/objects/dialect.h"
#include "support/exact_double.h"

namespace msc::py {
namespace {

// Unbound where the answer is an error, a big int or uncommon.
template <BinaryOp kOp>
[[gnu::always_inline]] inline Value on_ints(std::int64_t left, std::int64_t right) {
  using enum BinaryOp;
  std::int64_t result = 0;
  if (kOp == Add && !__builtin_add_overflow(left, right, &result)) return Value::integer(result);
  if (kOp == Sub && !__builtin_sub_overflow(left, right, &result)) return Value::integer(result);
  if (kOp == Mul && !__builtin_mul_overflow(left, right, &result)) return Value::integer(result);
  if (kOp == FloorDiv && right > 0) return Value::integer(left / right - (left % right < 0 ? 1 : 0));
  if (kOp == Mod && right > 0) return Value::integer(left % right + (left % right < 0 ? right : 0));
  if (kOp == Div && right != 0 && is_exact_in_double(left) && is_exact_in_double(right)) {
    return Value::real(static_cast<double>(left) / static_cast<double>(right));
  }
  if (kOp == Shr && right >= 0 && right < 64) return Value::integer(left >> right);
  if (kOp == And) return Value::integer(left & right);
  if (kOp == Xor) return Value::integer(left ^ right);
  if (kOp == Or) return Value::integer(left | right);
  return {};
}

template <BinaryOp kOp>
[[gnu::always_inline]] inline Value on_numbers(const Value& left, const Value& right) {
  using enum BinaryOp;
  if (left.is_int() && right.is_int()) return on_ints<kOp>(left.as_int(), right.as_int());
  if (!left.is_number() || !right.is_number() || !(left.is_float() || right.is_float())) return {};
  const double a = left.is_float() ? left.as_float() : static_cast<double>(left.as_int());
  const double b = right.is_float() ? right.as_float() : static_cast<double>(right.as_int());
  if (kOp == Add) return Value::real(a + b);
  if (kOp == Sub) return Value::real(a - b);
  if (kOp == Mul) return Value::real(a * b);
  if (kOp == Div && b != 0) return Value::real(a / b);
  return {};
}

template <BinaryOp kOp>
class Binary final : public Expr {
 public:
  Binary(const Node& node, ExprPtr left, ExprPtr right)
      : Expr(node), left_(std::move(left)), right_(std::move(right)) {}

 private:
  Value compute(Frame& frame) const override {
    const Value left = left_->eval(frame);
    const Value right = right_->eval(frame);
    if (Value result = on_numbers<kOp>(left, right); result.is_bound()) return result;
    frame.at = node;
    return binary(static_cast<BinaryOp>(node->op), left, right);
  }

  ExprPtr left_;
  ExprPtr right_;
};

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
    if (Value result = on_numbers<kOp>(left, right); result.is_bound()) return result;
    frame.at = node;
    return binary_in_place(static_cast<BinaryOp>(node->op), left, right);
  }

  TargetPtr target_;
  ExprPtr value_;
  int old_slot_;  // Keeps the target's value while a yield on the right is suspended.
};

template <class Base, template <BinaryOp> class Operation, class... Parts>
std::unique_ptr<Base> for_operator(const Node& node, Parts... parts) {
  using enum BinaryOp;
  switch (static_cast<BinaryOp>(node.op)) {
    case Add: return std::make_unique<Operation<Add>>(node, std::move(parts)...);
    case Sub: return std::make_unique<Operation<Sub>>(node, std::move(parts)...);
    case Mul: return std::make_unique<Operation<Mul>>(node, std::move(parts)...);
    case Div: return std::make_unique<Operation<Div>>(node, std::move(parts)...);
    case FloorDiv: return std::make_unique<Operation<FloorDiv>>(node, std::move(parts)...);
    case Mod: return std::make_unique<Operation<Mod>>(node, std::move(parts)...);
    case Shr: return std::make_unique<Operation<Shr>>(node, std::move(parts)...);
    case And: return std::make_unique<Operation<And>>(node, std::move(parts)...);
    case Xor: return std::make_unique<Operation<Xor>>(node, std::move(parts)...);
    case Or: return std::make_unique<Operation<Or>>(node, std::move(parts)...);
    default: return std::make_unique<Operation<MatMul>>(node, std::move(parts)...);  // Which has no short cut.
  }
}

class Unary final : public Expr {
 public:
  Unary(const Node& node, ExprPtr operand) : Expr(node), operand_(std::move(operand)) {}

 private:
  Value compute(Frame& frame) const override {
    const Value operand = operand_->eval(frame);
    frame.at = node;
    return unary(static_cast<UnaryOp>(node->op), operand);
  }

  ExprPtr operand_;
};

template <CompareOp kOp, class T>
bool holds(T left, T right) {
  switch (kOp) {
    case CompareOp::Eq: return left == right;
    case CompareOp::Ne: return left != right;
    case CompareOp::Lt: return left < right;
    case CompareOp::Le: return left <= right;
    case CompareOp::Gt: return left > right;
    default: return left >= right;
  }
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
      if (left.is_int() && right.is_int()) return Value::boolean(holds<kOp>(left.as_int(), right.as_int()));
      if (left.is_float() && right.is_float()) return Value::boolean(holds<kOp>(left.as_float(), right.as_float()));
    } else if constexpr (kOp <= CompareOp::IsNot) {
      if (!staging) return Value::boolean(left.identical(right) == (kOp == CompareOp::Is));
    }
    frame.at = node;
    return compare(kOp, left, right);
  }

  ExprPtr left_;
  ExprPtr right_;
};

ExprPtr make_comparison(const Node& node, ExprPtr left, ExprPtr right) {
  using enum CompareOp;
  switch (static_cast<CompareOp>(node[1].op)) {
    case Eq: return std::make_unique<Comparison<Eq>>(node, std::move(left), std::move(right));
    case Ne: return std::make_unique<Comparison<Ne>>(node, std::move(left), std::move(right));
    case Lt: return std::make_unique<Comparison<Lt>>(node, std::move(left), std::move(right));
    case Le: return std::make_unique<Comparison<Le>>(node, std::move(left), std::move(right));
    case Gt: return std::make_unique<Comparison<Gt>>(node, std::move(left), std::move(right));
    case Ge: return std::make_unique<Comparison<Ge>>(node, std::move(left), std::move(right));
    case Is: return std::make_unique<Comparison<Is>>(node, std::move(left), std::move(right));
    case IsNot: return std::make_unique<Comparison<IsNot>>(node, std::move(left), std::move(right));
    case In: return std::make_unique<Comparison<In>>(node, std::move(left), std::move(right));
    default: return std::make_unique<Comparison<NotIn>>(node, std::move(left), std::move(right));
  }
}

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

  Value test(Frame& frame) const override { return negate(operand_->test(frame)); }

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
    return answer.is_bound() ? answer : negate(quick_truth(operand));
  }

  static Value negate(const Value& condition) {
    return condition.is_bool() ? Value::boolean(!condition.as_bool()) : staging->numeric("not", {&condition, 1});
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
  return std::make_unique<Unary>(node, std::move(operand));
}

ExprPtr Compiler::binary_operation(const Node& node) {
  ExprPtr left = expression(node[0]);
  return for_operator<Expr, Binary>(node, std::move(left), expression(node[1]));
}

StmtPtr Compiler::augmented_assignment(const Node& node) {
  TargetPtr changed = target(node[0]);
  const int old_slot = beside_yield_ && !contains_yield(node[0]) ? new_slot() : kNoSlot;
  return for_operator<Stmt, Augment>(node, std::move(changed), expression(node[1]), old_slot);
}

ExprPtr Compiler::comparison(const Node& node) {
  std::vector<ExprPtr> operands;
  operands.push_back(expression(node[0]));
  for (const Node& link : node.children().subspan(1)) operands.push_back(expression(link[0]));
  if (operands.size() == 2) return make_comparison(node, std::move(operands[0]), std::move(operands[1]));
  return std::make_unique<ComparisonChain>(node, std::move(operands));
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
