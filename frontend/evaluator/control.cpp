// Blocks, `if`, and the statements that leave them.
#include "frontend/evaluator/compiler.h"

namespace msc::py {
namespace {

class Block final : public Stmt {
 public:
  Block(const Node& node, std::vector<StmtPtr> statements) : Stmt(node), statements_(std::move(statements)) {}

  Flow run(Frame& frame) const override {
    auto next = statements_.begin();
    if (resuming(frame)) {
      while (!(*next)->resuming(frame)) ++next;
    }
    for (const auto end = statements_.end(); next != end; ++next) {
      if (const Flow flow = (*next)->run(frame); flow != Flow::Next) return flow;
    }
    return Flow::Next;
  }

 private:
  std::vector<StmtPtr> statements_;
};

class If final : public Stmt {
 public:
  If(const Node& node, ExprPtr test, StmtPtr then, StmtPtr otherwise)
      : Stmt(node), test_(std::move(test)), then_(std::move(then)), otherwise_(std::move(otherwise)) {}

  Flow run(Frame& frame) const override {
    if (resuming(frame)) {
      if (then_->resuming(frame)) return then_->run(frame);
      if (otherwise_ && otherwise_->resuming(frame)) return otherwise_->run(frame);
    }
    const Value condition = test_->test(frame);
    return condition.is_bool() ? arm(frame, condition.as_bool()) : both_arms(frame, condition);
  }

 private:
  Flow arm(Frame& frame, bool taken) const {
    if (taken) return then_->run(frame);
    return otherwise_ ? otherwise_->run(frame) : Flow::Next;
  }

  [[gnu::noinline]] Flow both_arms(Frame& frame, const Value& condition) const {
    frame.at = test_->node;
    check_native_stack();
    return staging->branch(condition, [&](bool taken) {
      const Flow flow = arm(frame, taken);
      if (flow == Flow::Next) clear_dead_slots(frame, *node);
      frame.at = test_->node;
      return flow;
    });
  }

  ExprPtr test_;
  StmtPtr then_;
  StmtPtr otherwise_;
};

bool does_nothing(const Node& node) {
  return node.kind == Syntax::Pass || node.kind == Syntax::Global || node.kind == Syntax::Nonlocal ||
         (node.kind == Syntax::Expression && node[0].kind == Syntax::String);
}

}  // namespace

StmtPtr Compiler::block(const Node& node) {
  std::vector<StmtPtr> statements;
  for (const Node& child : node.children()) {
    if (!does_nothing(child)) statements.push_back(statement(child));
  }
  return sequence(node, std::move(statements));
}

StmtPtr Compiler::sequence(const Node& node, std::vector<StmtPtr> statements) {
  if (statements.size() == 1) return std::move(statements[0]);
  return std::make_unique<Block>(node, std::move(statements));
}

StmtPtr Compiler::discard(const Node& node, ExprPtr value) {
  return make_stmt(node, [value = std::move(value)](Frame& frame) { value->eval(frame); });
}

StmtPtr Compiler::conditional(const Node& node, ExprPtr test, StmtPtr then, StmtPtr otherwise) {
  return std::make_unique<If>(node, std::move(test), std::move(then), std::move(otherwise));
}

StmtPtr Compiler::if_statement(const Node& node) {
  ExprPtr test = expression(node[0]);
  StmtPtr then = statement(node[1]);
  return conditional(node, std::move(test), std::move(then), optional_statement(node[2]));
}

// `break` and `continue`.
StmtPtr Compiler::jump(const Node& node) {
  const bool is_break = node.kind == Syntax::Break;
  (is_break ? loop_->leaves_early : loop_->has_continue) = true;
  return make_stmt(node, [&node, is_break, broke_slot = is_break ? loop_->broke_slot : kNoSlot](Frame& frame) {
    if (broke_slot != kNoSlot) frame.store(broke_slot, Value::boolean(true));
    if (staging) clear_dead_slots(frame, node);
    return is_break ? Flow::Break : Flow::Continue;
  });
}

StmtPtr Compiler::return_value(const Node& node, ExprPtr value) {
  for (LoopExits* loop = loop_; loop; loop = loop->outer) loop->leaves_early = true;
  const bool is_final = guard_depth_ == 0;  // No `finally` or `with` runs after it.
  return make_stmt(node, [&node, is_final, value = std::move(value)](Frame& frame) {
    frame.store(Frame::kResult, value->eval(frame));
    if (staging) {
      frame.at = &node;
      if (is_final) frame.clear_variables();
    }
    return Flow::Return;
  });
}

}  // namespace msc::py
