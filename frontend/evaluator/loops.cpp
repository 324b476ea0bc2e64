// `while`, `for` and the clauses of comprehensions.
#include "frontend/evaluator/compiler.h"
#include "frontend/evaluator/generator.h"

namespace msc::py {
namespace {

bool goes_on(Flow flow) { return flow == Flow::Next || flow == Flow::Continue; }

Iterator& iterator_in(const Value& holder) {
  auto* iterator = holder.as<Iterator>();
  if (!iterator) escape("a loop's iterator depends on a run-time condition");
  return *iterator;
}

// How `break` and `return` leave the generator that pushes a loop's items.
Class* loop_exit_class() {
  static Class* const cls = Class::create("LoopExit"_name, {exception_class("BaseException")});
  return cls;
}

class LoopStmt : public Stmt {
 public:
  using Stmt::Stmt;

  StmtPtr body;
  StmtPtr otherwise;
  int broke_slot = kNoSlot;

 protected:
  bool resuming_in_else(const Frame& frame) const { return otherwise && otherwise->resuming(frame); }

  void begin(Frame& frame) const {
    if (otherwise) frame.store(broke_slot, Value::boolean(false));
    if (staging) clear_dead_slots(frame, *node);
  }

  // A loop that can suspend is never rolled.
  bool can_roll(const Frame& frame) const { return !body->yields.any() || frame.sink; }

  Flow staged_trip(Frame& frame) const {
    const Flow flow = body->run(frame);
    if (flow == Flow::Next) clear_dead_slots(frame, *node);
    frame.at = node;
    poll_interrupt();
    return flow;
  }

  // `flow` is how the trips ended.
  Flow finish(Frame& frame, Flow flow) const {
    if (flow == Flow::Return || flow == Flow::Yield) return flow;
    if (!otherwise) return Flow::Next;
    const Value broke = frame.slots[broke_slot];
    frame.clear(broke_slot);
    frame.at = node;
    return branch(quick_truth(broke), [&](bool skip) { return skip ? Flow::Next : otherwise->run(frame); });
  }
};

class While final : public LoopStmt {
 public:
  While(const Node& node, ExprPtr test) : LoopStmt(node), test_(std::move(test)) {}

  Flow run(Frame& frame) const override {
    if (resuming_in_else(frame)) return otherwise->run(frame);
    if (!resuming(frame)) begin(frame);
    return finish(frame, staging ? staged_trips(frame) : trips(frame));
  }

 private:
  Flow trips(Frame& frame) const {
    Flow flow = body->resuming(frame) ? body->run(frame) : Flow::Next;
    while (goes_on(flow) && test_->test(frame).as_bool()) {
      poll_interrupt();
      flow = body->run(frame);
    }
    return flow;
  }

  Flow staged_trips(Frame& frame) const {
    const auto test = [&] { return body->resuming(frame) ? Value::boolean(true) : test_->test(frame); };
    const auto trip = [&] { return staged_trip(frame); };
    frame.at = node;
    return staging->loop({this, test, trip, nullptr, can_roll(frame)});
  }

  ExprPtr test_;
};

class For final : public LoopStmt {
 public:
  For(const Node& node, TargetPtr target, ExprPtr iterable, int iterator_slot)
      : LoopStmt(node), target_(std::move(target)), iterable_(std::move(iterable)), iterator_slot_(iterator_slot) {}

  Flow run(Frame& frame) const override {
    if (resuming_in_else(frame)) return otherwise->run(frame);
    if (body->resuming(frame)) return finish(frame, staging ? staged_trips(frame) : resumable_trips(frame));
    Value iterable = iterable_->eval(frame);
    frame.at = iterable_->node;
    begin(frame);
    if (staging) return finish(frame, start_staged(frame, iterable));
    if (body->yields.any()) {
      frame.store(iterator_slot_, iterate(std::exchange(iterable, {})));
      return finish(frame, resumable_trips(frame));
    }
    const Flow flow = host_trips(frame, std::move(iterable));
    return finish(frame, flow);
  }

  bool leaves_early = false;
  bool has_continue = false;
  std::vector<int> trip_slots;  // A comprehension's variables, which die with each trip.

 private:
  [[gnu::always_inline]] Flow trip(Frame& frame, Value&& item) const {
    poll_interrupt();
    target_->store(frame, std::move(item));
    return body->run(frame);
  }

  Flow host_trips(Frame& frame, Value iterable) const {
    if (const auto* range = iterable.as<Range>(); range && range->start().is_int() && range->step().is_int()) {
      if (const Value count = range->length(); count.is_int() && range->stop().is_int()) {
        return count_trips(frame, range->start().as_int(), range->step().as_int(), count.as_int());
      }
    }
    const Ref<Iterator> iterator = iterate(iterable);
    iterable = {};
    return iterator_trips(frame, *iterator);
  }

  Flow count_trips(Frame& frame, std::uint64_t item, std::uint64_t step, std::int64_t count) const {
    Flow flow = Flow::Next;
    for (; count > 0 && goes_on(flow); --count, item += step) {
      flow = trip(frame, Value::integer(static_cast<std::int64_t>(item)));
    }
    return flow;
  }

  Flow iterator_trips(Frame& frame, Iterator& iterator) const {
    Flow flow = Flow::Next;
    while (goes_on(flow)) {
      frame.at = iterable_->node;
      Value item = iterator.next();
      if (!item.is_bound()) break;
      flow = trip(frame, std::move(item));
    }
    return flow;
  }

  Flow resumable_trips(Frame& frame) const {
    Flow flow = body->resuming(frame) ? body->run(frame) : Flow::Next;
    if (goes_on(flow)) flow = iterator_trips(frame, iterator_in(frame.slots[iterator_slot_]));
    if (flow != Flow::Yield) frame.clear(iterator_slot_);
    return flow;
  }

  Flow start_staged(Frame& frame, const Value& iterable) const {
    if (iterable.is(Kind::Choice)) {
      return staging->split_flow(iterable, [&](const Value& each) { return start_staged(frame, each); });
    }
    const Ref<Iterator> iterator = iterate(iterable);
    auto* generator = Value(iterator).as<Generator>();
    // One that has a name may be resumed after the loop is left, which only pulling allows.
    const bool may_abandon = iterator->references() <= 2 || frame.code->source->is_library;
    if (generator && (!leaves_early || may_abandon) && can_roll(frame) && generator->can_push())
      return pushed_trips(frame, *generator);
    frame.store(iterator_slot_, iterator);
    return staged_trips(frame);
  }

  Flow staged_item(Frame& frame, Value item) const {
    target_->store(frame, std::move(item));
    const Flow flow = staged_trip(frame);
    for (const int slot : trip_slots) frame.clear(slot);
    return flow;
  }

  Flow pushed_trips(Frame& frame, Generator& generator) const {
    const auto push = [&] {
      generator.push([&](Value item) { pushed_trip(frame, std::move(item)); });
      return Flow::Next;
    };
    if (!leaves_early) return push();
    const auto stop = [&](Flow flow, const Value& thrown) {
      if (flow != Flow::Raise) return Flow::Next;
      const Ref<Exception> exit = to_exception(thrown);
      if (exit->cls() != loop_exit_class() || !exit->get("loop"_name).identical(identity(frame))) throw Error{exit};
      return branch(exit->get("returns"_name), [](bool returns) { return returns ? Flow::Return : Flow::Next; });
    };
    return staging->intercept(push, stop, /*handles_interrupt=*/false);
  }

  Value identity(const Frame& frame) const {
    return Value::integer(reinterpret_cast<std::intptr_t>(&frame.slots[iterator_slot_]));
  }

  // The paths that `continue` must rejoin here, and not in a loop of the generator.
  void pushed_trip(Frame& frame, Value item) const {
    const auto run_body = [&] { return staged_item(frame, item); };
    if (!has_continue && !leaves_early) return void(run_body());
    const auto leave = [&](Flow flow, const Value& exception) {
      if (flow == Flow::Raise) throw Error{to_exception(exception)};
      if (goes_on(flow)) return Flow::Next;
      const auto exit = make<Exception>(loop_exit_class());
      exit->set("loop"_name, identity(frame));
      exit->set("returns"_name, Value::boolean(flow == Flow::Return));
      exit->places = {frame.place()};
      throw Error{exit};
    };
    staging->intercept(run_body, leave, /*handles_interrupt=*/false);
  }

  Flow staged_trips(Frame& frame) const {
    const auto iterator = [&]() -> Iterator& { return iterator_in(frame.slots[iterator_slot_]); };
    const bool counted = iterator().remaining().is_bound();
    const auto test = [&] {
      if (body->resuming(frame)) return Value::boolean(true);
      frame.at = iterable_->node;
      if (counted) return compare(CompareOp::Gt, iterator().remaining(), Value::integer(0));
      frame.store(item_slot(), iterator().next());
      return Value::boolean(frame.slots[item_slot()].is_bound());
    };
    const auto trip = [&] {
      if (body->resuming(frame)) return staged_trip(frame);
      Value item = counted ? iterator().take() : frame.slots[item_slot()];
      frame.clear(item_slot());
      return staged_item(frame, std::move(item));
    };
    frame.at = node;
    const Flow flow = staging->loop({this, test, trip, counted ? &iterator() : nullptr, counted && can_roll(frame)});
    if (flow != Flow::Yield) frame.clear(iterator_slot_);
    return flow;
  }

  int item_slot() const { return iterator_slot_ + 1; }

  TargetPtr target_;
  ExprPtr iterable_;
  int iterator_slot_;
};

void staged_for_each(const Value& iterable, FunctionRef<void(Value)> visit) {
  if (iterable.is(Kind::Choice)) {
    staging->split(iterable, [&](const Value& each) {
      staged_for_each(each, visit);
      return Value::none();
    });
    return;
  }
  const Ref<Iterator> iterator = iterate(iterable);
  if (auto* generator = Value(iterator).as<Generator>(); generator && generator->can_push()) {
    return generator->push(visit);
  }
  const bool counted = iterator->remaining().is_bound();
  const Ref<Cell> item = make<Cell>();
  const auto test = [&] {
    if (counted) return compare(CompareOp::Gt, iterator->remaining(), Value::integer(0));
    item->set(iterator->next());
    return Value::boolean(item->get().is_bound());
  };
  const auto trip = [&] {
    poll_interrupt();
    visit(counted ? iterator->take() : item->get());
    return Flow::Next;
  };
  const void* site = interpreter.frame ? interpreter.frame->at : nullptr;
  staging->loop({site, test, trip, counted ? iterator.get() : nullptr, counted});
}

}  // namespace

void for_each(const Value& iterable, FunctionRef<void(Value)> visit) {
  if (staging) return staged_for_each(iterable, visit);
  const Ref<Iterator> iterator = iterate(iterable);
  for (Value item = iterator->next(); item.is_bound(); item = iterator->next()) {
    poll_interrupt();
    visit(std::move(item));
  }
}

StmtPtr Compiler::loop_body(const Node& body, const Node& otherwise, LoopExits& exits) {
  exits.outer = loop_;
  if (otherwise.present()) exits.broke_slot = new_slot();
  const ScopedValue inside(loop_, &exits);
  return statement(body);
}

StmtPtr Compiler::while_loop(const Node& node) {
  auto loop = std::make_unique<While>(node, expression(node[0]));
  LoopExits exits;
  loop->body = loop_body(node[1], node[2], exits);
  loop->otherwise = optional_statement(node[2]);
  loop->broke_slot = exits.broke_slot;
  return loop;
}

StmtPtr Compiler::for_loop(const Node& node) {
  ExprPtr iterable = expression(node[1]);
  if (beside_yield_ && contains_yield(node[0])) return discard(node, unsupported(node[0], "yield in a loop's target"));
  auto loop = std::make_unique<For>(node, target(node[0]), std::move(iterable), new_slot_pair());
  LoopExits exits;
  loop->body = loop_body(node[2], node[3], exits);
  loop->otherwise = optional_statement(node[3]);
  loop->broke_slot = exits.broke_slot;
  loop->leaves_early = exits.leaves_early;
  loop->has_continue = exits.has_continue;
  return loop;
}

StmtPtr Compiler::filtered(std::span<const Node> conditions, FunctionRef<StmtPtr()> inner) {
  return numbered([&] {
    if (conditions.empty()) return inner();
    ExprPtr test = expression(conditions[0]);
    return conditional(conditions[0], std::move(test), filtered(conditions.subspan(1), inner), nullptr);
  });
}

void Compiler::add_plain_slots(const Node& target, std::vector<int>& slots) {
  if (target.kind == Syntax::Name) {
    const Variable variable = resolve(intern(target.text()));
    if (variable.storage == Variable::Storage::Local) slots.push_back(variable.slot);
  } else if (target.kind != Syntax::Attribute && target.kind != Syntax::Subscript) {
    for (const Node& part : target.children()) add_plain_slots(part, slots);
  }
}

StmtPtr Compiler::clauses(std::span<const Node> clauses, ExprPtr iterable, FunctionRef<StmtPtr()> innermost) {
  const Node& clause = clauses[0];
  auto loop = std::make_unique<For>(clause, target(clause[0]), std::move(iterable), new_slot_pair());
  loop->body = filtered(clause.children().subspan(2), [&] {
    if (clauses.size() == 1) return innermost();
    return this->clauses(clauses.subspan(1), expression(clauses[1][1]), innermost);
  });
  add_plain_slots(clause[0], loop->trip_slots);
  return loop;
}

}  // namespace msc::py
