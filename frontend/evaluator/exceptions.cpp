// `raise`, `assert`, `try` and `with`.
#include "frontend/evaluator/compiler.h"
#include "frontend/evaluator/generator.h"

namespace msc::py {
namespace {

bool is_exception_class(const Value& value) {
  static const Class* const base = exception_class("BaseException");
  const Class* cls = value.as<Class>();
  return cls && cls->is_subclass_of(base);
}

Value raised(std::string_view class_name) {
  try {
    raise_message(class_name, "");
  } catch (const Error& error) {
    return error.exception;
  }
}

// Runs `body`, and then `after` on how it ended.
template <class Guarded, class After>
Flow intercept(const Guarded& body, const After& after, bool handles_interrupt = true) {
  if (staging) return staging->intercept(body, after, handles_interrupt);
  Flow flow = Flow::Raise;
  Value exception;
  try {
    flow = body();
  } catch (const Error& error) {
    exception = error.exception;
  } catch (const std::bad_alloc&) {
    exception = raised("MemoryError");
  }
  // Ctrl-C during the body's last operation belongs to the body. Later it would miss a handler, or cut a cleanup short.
  if (flow != Flow::Yield && take_interrupt()) [[unlikely]] {
    flow = Flow::Raise;
    exception = raised("KeyboardInterrupt");
  }
  return after(flow, exception);
}

[[noreturn]] void reraise(const Value& exception) { throw Error{to_exception(exception)}; }

Flow raise_with(const Value& value, const Value& cause) {
  if (value.is(Kind::Choice)) {
    return staging->split_flow(value, [&](const Value& each) { return raise_with(each, cause); });
  }
  const Ref<Exception> exception = to_exception(value);
  if (cause.is_bound()) {
    if (!cause.is_none() && !cause.is(Kind::Exception) && !is_exception_class(cause)) {
      raise("TypeError", "exception causes must derive from BaseException");
    }
    exception->set("__cause__"_name, cause.is_none() ? cause : Value(to_exception(cause)));
    exception->set("__suppress_context__"_name, Value::boolean(true));
  }
  // The specializer lets a real Ctrl-C through at once, and this one may belong to an arm that never runs.
  if (staging && Error{exception}.is("KeyboardInterrupt")) exception->set("_can_wait"_name, Value::boolean(true));
  raise(exception);
}

bool matches(const Class& cls, const Value& pattern) {
  if (const Tuple* patterns = pattern.as<Tuple>()) {
    return std::ranges::any_of(patterns->items(), [&](const Value& each) { return matches(cls, each); });
  }
  if (pattern.is(Kind::Choice)) escape("the class that `except` names depends on a run-time condition");
  if (!is_exception_class(pattern)) {
    raise("TypeError", "catching classes that do not inherit from BaseException is not allowed");
  }
  return cls.is_subclass_of(pattern.as<Class>());
}

// Whether the expression only looks names up, so that it can be evaluated before its turn.
bool is_lookup(const Node& node) {
  return node.kind == Syntax::Name || ((node.kind == Syntax::Attribute || node.kind == Syntax::Tuple) &&
                                       std::ranges::all_of(node.children(), is_lookup));
}

class TryExcept final : public Stmt {
 public:
  struct Handler {
    ExprPtr pattern;
    TargetPtr name;
    StmtPtr body;
  };

  using Stmt::Stmt;

  Flow run(Frame& frame) const override {
    if (resuming(frame) && !body->resuming(frame)) {
      const auto handler =
          std::ranges::find_if(handlers, [&](const Handler& each) { return each.body->resuming(frame); });
      if (handler == handlers.end()) return otherwise->run(frame);
      const Value exception = frame.slots[exception_slot];
      const ScopedValue handling(interpreter.handled, &exception);
      return handle(frame, *handler, exception);
    }
    const auto after = [&](Flow flow, const Value& exception) {
      if (flow == Flow::Raise) return dispatch(frame, exception);
      return flow == Flow::Next && otherwise ? otherwise->run(frame) : flow;
    };
    return intercept([&] { return body->run(frame); }, after, staging && may_catch_interrupt(frame));
  }

  StmtPtr body;
  std::vector<Handler> handlers;
  StmtPtr otherwise;
  int exception_slot = kNoSlot;  // Keeps the exception while a handler is suspended.

 private:
  bool may_catch_interrupt(Frame& frame) const {
    return std::ranges::any_of(handlers, [&](const Handler& handler) {
      if (!handler.pattern || !is_lookup(*handler.pattern->node)) return true;
      try {
        return matches(*exception_class("KeyboardInterrupt"), handler.pattern->eval(frame));
      } catch (const Error&) {  // The name is not bound yet.
        return true;
      }
    });
  }

  Flow dispatch(Frame& frame, const Value& exception) const {
    const ScopedValue handling(interpreter.handled, &exception);
    for (const Handler& handler : handlers) {
      if (handler.pattern) {
        const Value pattern = handler.pattern->eval(frame);
        frame.at = handler.pattern->node;
        if (!matches(*class_of(exception), pattern)) continue;
      }
      if (handler.name) handler.name->store(frame, Value(exception));
      return handle(frame, handler, exception);
    }
    reraise(exception);
  }

  Flow handle(Frame& frame, const Handler& handler, const Value& exception) const {
    const auto leave = [&](Flow flow, const Value& thrown) {
      if (flow == Flow::Yield) {
        frame.store(exception_slot, exception);
      } else if (handler.name) {
        handler.name->store(frame, {});
      }
      if (flow == Flow::Raise) reraise(thrown);
      return flow;
    };
    const auto run_body = [&] { return handler.body->run(frame); };
    return handler.name && !staging ? intercept(run_body, leave) : leave(run_body(), {});
  }
};

class TryFinally final : public Stmt {
 public:
  TryFinally(const Node& node, StmtPtr body, StmtPtr cleanup, int pending_slot)
      : Stmt(node), body_(std::move(body)), cleanup_(std::move(cleanup)), pending_slot_(pending_slot) {}

  Flow run(Frame& frame) const override {
    if (cleanup_->resuming(frame)) {
      const Value flow = frame.slots[pending_slot_];
      return clean_up(frame, static_cast<Flow>(flow.as_int()), Value(frame.slots[pending_slot_ + 1]));
    }
    return intercept([&] { return body_->run(frame); },
                     [&](Flow flow, const Value& exception) {
                       if (flow == Flow::Yield) return flow;
                       return clean_up(frame, flow, flow == Flow::Return ? Value(frame.result()) : exception);
                     });
  }

 private:
  // `payload` is the pending exception or return value.
  Flow clean_up(Frame& frame, Flow pending, const Value& payload) const {
    if (cleanup_->yields.any()) {
      frame.store(pending_slot_, Value::integer(static_cast<int>(pending)));
      frame.store(pending_slot_ + 1, payload);
    }
    const ScopedValue handling(interpreter.handled, pending == Flow::Raise ? &payload : interpreter.handled);
    if (const Flow flow = cleanup_->run(frame); flow != Flow::Next) return flow;
    if (pending == Flow::Raise) reraise(payload);
    if (pending == Flow::Return) frame.store(Frame::kResult, payload);
    return pending;
  }

  StmtPtr body_;
  StmtPtr cleanup_;
  int pending_slot_;  // This and the next keep what is pending while the cleanup is suspended.
};

class With final : public Stmt {
 public:
  With(const Node& node, ExprPtr manager, TargetPtr target, StmtPtr body, int manager_slot)
      : Stmt(node),
        manager_(std::move(manager)),
        target_(std::move(target)),
        body_(std::move(body)),
        manager_slot_(manager_slot) {}

  Flow run(Frame& frame) const override {
    Value entered;
    if (!body_->resuming(frame)) {
      const Value manager = manager_->eval(frame);
      frame.at = manager_->node;
      entered = enter(manager);
      frame.store(manager_slot_, manager);
    }
    const auto guarded = [&] {
      if (target_ && entered.is_bound()) target_->store(frame, Value(entered));
      return body_->run(frame);
    };
    return intercept(guarded, [&](Flow flow, const Value& exception) { return leave(frame, flow, exception); });
  }

 private:
  static Value enter(const Value& manager) {
    if (manager.is(Kind::Choice)) return staging->split(manager, [](const Value& each) { return enter(each); });
    const Class* cls = class_of(manager);
    const bool can_enter = cls->lookup("__enter__"_name).is_bound();
    if (!can_enter || !cls->lookup("__exit__"_name).is_bound()) {
      raise("TypeError", "'{}' object does not support the context manager protocol{}", type_name(manager),
            can_enter ? " (missed __exit__ method)" : "");
    }
    return call_special(manager, "__enter__"_name);
  }

  Flow leave(Frame& frame, Flow flow, const Value& exception) const {
    if (flow == Flow::Yield) return flow;
    const Value manager = frame.slots[manager_slot_];
    frame.clear(manager_slot_);
    frame.at = manager_->node;
    if (flow != Flow::Raise) {
      call_special(manager, "__exit__"_name, {Value::none(), Value::none(), Value::none()});
      return flow;
    }
    const ScopedValue handling(interpreter.handled, &exception);
    const Value traceback = find_attribute(exception, "__traceback__"_name);
    const Value swallowed = call_special(
        manager, "__exit__"_name, {class_of(exception), exception, traceback.is_bound() ? traceback : Value::none()});
    return branch(quick_truth(swallowed), [&](bool is_swallowed) {
      if (!is_swallowed) reraise(exception);
      return Flow::Next;
    });
  }

  ExprPtr manager_;
  TargetPtr target_;
  StmtPtr body_;
  int manager_slot_;
};

}  // namespace

Ref<Exception> to_exception(const Value& value) {
  if (auto* exception = value.as<Exception>()) return exception;
  if (value.is(Kind::Choice)) escape("which exception is raised depends on a run-time condition");
  const Value made = is_exception_class(value) ? call(value) : Value();
  if (!made.is(Kind::Exception)) raise("TypeError", "exceptions must derive from BaseException");
  return made.as<Exception>();
}

StmtPtr Compiler::raise_statement(const Node& node) {
  ExprPtr exception = optional_expression(node[0]);
  return make_stmt(node, [&node, exception = std::move(exception), cause = optional_expression(node[1])](Frame& frame) {
    const Value thrown = exception ? exception->eval(frame) : handled_exception();
    const Value because = cause ? cause->eval(frame) : Value();
    frame.at = &node;
    if (exception) return raise_with(thrown, because);
    if (!thrown.is_bound()) raise("RuntimeError", "No active exception to reraise");
    reraise(thrown);
  });
}

StmtPtr Compiler::assertion(const Node& node) {
  ExprPtr test = expression(node[0]);
  return make_stmt(node, [test = std::move(test), message = optional_expression(node[1])](Frame& frame) {
    const Value condition = test->test(frame);
    frame.at = test->node;
    return branch(condition, [&](bool holds) {
      if (holds) return Flow::Next;
      const Value cls = exception_class("AssertionError");
      const Value exception = message ? call(cls, {message->eval(frame)}) : call(cls);
      frame.at = test->node;
      raise(to_exception(exception));
    });
  });
}

StmtPtr Compiler::guarded(FunctionRef<StmtPtr()> make) {
  const ScopedValue inside(guard_depth_, guard_depth_ + 1);
  return numbered(make);
}

StmtPtr Compiler::try_except(const Node& node) {
  auto result = std::make_unique<TryExcept>(node);
  result->body = guarded([&] { return statement(node[0]); });
  for (const Node& handler : node.children().subspan(3)) {
    const bool suspends = code_.is_generator && contains_yield(handler[0]);
    ExprPtr pattern = suspends ? unsupported(handler[0], "yield in an except clause") : optional_expression(handler[0]);
    TargetPtr name = handler[1].present() ? target(handler[1]) : nullptr;
    result->handlers.push_back({std::move(pattern), std::move(name), statement(handler[2])});
  }
  result->otherwise = optional_statement(node[1]);
  if (code_.is_generator) result->exception_slot = new_slot();
  return result;
}

StmtPtr Compiler::try_statement(const Node& node) {
  if (!node[2].present()) return try_except(node);
  StmtPtr body = guarded([&] { return node.child_count > 3 ? try_except(node) : statement(node[0]); });
  StmtPtr cleanup = statement(node[2]);
  const int pending_slot = cleanup->yields.any() ? new_slot_pair() : kNoSlot;
  return std::make_unique<TryFinally>(node, std::move(body), std::move(cleanup), pending_slot);
}

StmtPtr Compiler::with_statement(const Node& node) {
  if (beside_yield_ && contains_yield(node[1])) return discard(node, unsupported(node[1], "yield after `as`"));
  ExprPtr manager = expression(node[0]);
  TargetPtr name = node[1].present() ? target(node[1]) : nullptr;
  StmtPtr body = guarded([&] { return statement(node[2]); });
  return std::make_unique<With>(node, std::move(manager), std::move(name), std::move(body), new_slot());
}

}  // namespace msc::py
