// `yield` and `yield from`.
//
// A generator is resumed by running its body again: each compound statement goes straight to the part that holds the
// yield it waits at. Where that yield is inside a larger expression, the expression is evaluated again too, but the
// operands that came before the yield give the values that they remembered.
#include "frontend/evaluator/compiler.h"
#include "frontend/evaluator/generator.h"

namespace msc::py {
namespace {

class YieldPoint : public Stmt {
 public:
  YieldPoint(const Node& node, ExprPtr value, int number, int result_slot)
      : Stmt(node), value_(std::move(value)), point_{number, number + 1}, result_slot_(result_slot) {}

 protected:
  Flow suspend(Frame& frame, Value item) const {
    if (staging && staging->depth() != frame.resumed_depth) {
      frame.at = node;
      escape("a generator yields under a run-time condition");
    }
    frame.store(Frame::kResult, std::move(item));
    frame.store(frame.code->body->resume_slot, Value::integer(point_.first));
    return Flow::Yield;
  }

  // Ends the way back, and gives what was sent or thrown in.
  Value arrive(Frame& frame) const {
    frame.at = node;
    frame.store(frame.code->body->resume_slot, {});
    return std::move(frame.slots[Frame::kResult]);
  }

  Flow finish(Frame& frame, Value result) const {
    if (result_slot_ != kNoSlot) frame.store(result_slot_, std::move(result));
    return Flow::Next;
  }

  ExprPtr value_;
  Yields point_;

 private:
  int result_slot_;  // Gets the expression's value, unless that is unused.
};

class Yield final : public YieldPoint {
 public:
  using YieldPoint::YieldPoint;

  Flow run(Frame& frame) const override {
    if (point_.resuming(frame)) {
      Value input = arrive(frame);
      if (frame.resumed_to_throw) raise(to_exception(input));
      return finish(frame, std::move(input));
    }
    Value item = value_->eval(frame);
    if (!frame.sink) return suspend(frame, std::move(item));
    (*frame.sink)(std::move(item));
    return finish(frame, Value::none());
  }
};

class YieldFrom final : public YieldPoint {
 public:
  YieldFrom(const Node& node, ExprPtr value, int number, int result_slot, int delegate_slot)
      : YieldPoint(node, std::move(value), number, result_slot), delegate_slot_(delegate_slot) {}

  Flow run(Frame& frame) const override {
    if (point_.resuming(frame)) return advance(frame, arrive(frame), frame.resumed_to_throw);
    const Value iterable = value_->eval(frame);
    frame.at = node;
    if (frame.sink) {
      for_each(iterable, *frame.sink);
      return Flow::Next;
    }
    // A user's iterator stays unwrapped, since it may have `send` and `throw`.
    const Value own = iterable.is(Kind::Instance) ? call_special(iterable, "__iter__"_name) : Value();
    frame.store(delegate_slot_, own.is_bound() ? own : Value(iterate(iterable)));
    return advance(frame, Value::none(), false);
  }

 private:
  Flow advance(Frame& frame, const Value& input, bool throws) const {
    const Value delegate = frame.slots[delegate_slot_];
    Generator::Step step = forward(delegate, input, throws);
    if (!step.finished) return suspend(frame, std::move(step.value));
    frame.clear(delegate_slot_);
    return finish(frame, std::move(step.value));
  }

  static Generator::Step forward(const Value& delegate, const Value& input, bool throws) {
    if (throws && is_instance(input, exception_class("GeneratorExit"))) {
      if (const Value close = find_attribute(delegate, "close"_name); close.is_bound()) call(close);
      raise(to_exception(input));
    }
    if (auto* generator = delegate.as<Generator>()) return generator->resume(input, throws);
    if (auto* iterator = delegate.as<Iterator>(); iterator && input.is_none()) {
      Value item = iterator->next();
      return item.is_bound() ? Generator::Step{std::move(item), false} : Generator::Step{Value::none(), true};
    }
    if (throws && !find_attribute(delegate, "throw"_name).is_bound()) raise(to_exception(input));
    try {
      if (input.is_none()) return {call_method(delegate, "__next__"_name), false};
      return {call_method(delegate, throws ? "throw"_name : "send"_name, {input}), false};
    } catch (const Error& error) {
      if (!error.is("StopIteration")) throw;
      return {stop_value(error), true};
    }
  }

  int delegate_slot_;
};

// Takes a yield's value out of its slot, after running the yield if that is inside a larger expression.
ExprPtr yield_result(const Node& node, StmtPtr nested, int slot) {
  return make_expr(node, [slot, nested = std::move(nested)](Frame& frame) {
    if (nested && nested->run(frame) == Flow::Yield) {
      require_host("a yield inside a larger expression");
      throw Suspension();
    }
    frame.will_write();
    return std::move(frame.slots[slot]);
  });
}

}  // namespace

StmtPtr Compiler::yield(const Node& node, ExprPtr value, int result_slot) {
  const int number = yield_count_++;
  body_.guards_a_yield = body_.guards_a_yield || guard_depth_ > 0;
  if (node.kind != Syntax::YieldFrom) return std::make_unique<Yield>(node, std::move(value), number, result_slot);
  body_.delegates_for_value = body_.delegates_for_value || result_slot != kNoSlot;
  return std::make_unique<YieldFrom>(node, std::move(value), number, result_slot, new_slot());
}

StmtPtr Compiler::yield_statement(const Node& node) {
  const bool has_value = node.kind == Syntax::Expression || node.kind == Syntax::Assign || node.kind == Syntax::Return;
  if (!has_value || !is_yield(node[0]) || std::ranges::any_of(node.children().subspan(1), contains_yield))
    return nullptr;
  if (node.kind == Syntax::Expression) return yield(node[0], expression(node[0][0]), kNoSlot);

  const int slot = new_slot();
  std::vector<StmtPtr> steps;
  steps.push_back(numbered([&] { return yield(node[0], expression(node[0][0]), slot); }));
  ExprPtr result = yield_result(node[0], nullptr, slot);
  steps.push_back(node.kind == Syntax::Return ? return_value(node, std::move(result))
                                              : assign(node, assignment_target(node), std::move(result)));
  return sequence(node, std::move(steps));
}

ExprPtr Compiler::yield_expression(const Node& node) {
  const int slot = new_slot();
  return yield_result(node, yield(node, expression(node[0]), slot), slot);
}

ExprPtr Compiler::remembered(ExprPtr value, Yields inside) {
  if (value->constant.is_bound()) return value;
  const Node& node = *value->node;
  return make_expr(node, [inside, memory = new_slot(), value = std::move(value)](Frame& frame) {
    if (is_resuming(frame) && !inside.resuming(frame)) return frame.slots[memory];
    Value result = value->eval(frame);
    if (!staging) frame.store(memory, result);
    return result;
  });
}

}  // namespace msc::py
