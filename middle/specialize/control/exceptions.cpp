// `try` and `with`. The IR has no handlers: beneath one, a raise is an exit like `break`, whose value is the exception.
#include "middle/specialize/specializer.h"

namespace msc::specialize {
namespace {

// The position of the way that happens.
ValueId position_of_way(const Exits& exits, ir::Builder& builder) {
  const auto happens = [&](std::size_t way) {
    return builder.apply(Opcode::Eq, {exits.code, code_of(exits.ways[way].flow, builder)});
  };
  if (exits.ways.size() == 2) return happens(1);
  ValueId position = builder.index(0);
  for (std::size_t way = 1; way < exits.ways.size(); ++way)
    position = builder.apply(Opcode::Select, {happens(way), builder.index(static_cast<std::int64_t>(way)), position});
  return position;
}

}  // namespace

void rethrow(const Value& exception) {
  if (auto* known = exception.as<py::Exception>()) throw py::Error{known};
  throw Raising{exception};
}

Value returned_in(const Value& outcome) {
  const Value& returned = outcome.as<py::Tuple>()->items()[0];
  const auto* choice = returned.as<Choice>();
  if (!choice) return returned;
  std::vector<Value> alternatives = choice->alternatives;
  const Value first = *std::ranges::find_if(alternatives, &Value::is_bound);
  if (std::ranges::count_if(alternatives, &Value::is_bound) == 1) return first;
  std::ranges::replace_if(alternatives, std::not_fn(&Value::is_bound), first);
  return py::make<Choice>(choice->tag, std::move(alternatives));
}

// An outcome is a pair: what was returned or unbound, and the exception or None.
Value Specializer::outcome_of(FunctionRef<Value()> body) {
  const auto returned = py::make<py::Cell>();
  const auto raised = py::make<py::Cell>(Value::none());
  intercept(
      [&] {
        returned->set(body());
        return Flow::Next;
      },
      [&](Flow flow, const Value& exception) {
        if (flow == Flow::Raise) raised->set(exception);
        return Flow::Next;
      },
      /*handles_interrupt=*/false);
  return py::make_tuple({returned->get(), raised->get()});
}

Value Specializer::unpack(const Value& outcome) {
  const std::vector<Value> parts = outcome.as<py::Tuple>()->items();
  const auto raise_unless_none = [](const Value& each) {
    if (!each.is_none()) rethrow(each);
    return each;
  };
  parts[1].is(Kind::Choice) ? split(parts[1], raise_unless_none) : raise_unless_none(parts[1]);
  return returned_in(outcome);
}

Flow Specializer::intercept(FunctionRef<Flow()> body, FunctionRef<Flow(Flow, const Value&)> after,
                            bool handles_interrupt) {
  const std::size_t first_op = op_count();
  const Exits exits = [&] {
    const ScopedValue handling(trace.handlers, trace.handlers + 1);
    const ScopedValue interruptible(interrupt_handlers_, interrupt_handlers_ + (handles_interrupt ? 1 : 0));
    const Pushed intercepting(intercepting_, py::interpreter.frame);
    return converge([&] { return Exits::only(body()); });
  }();
  has_handlers_ = has_handlers_ || op_count() > first_op;
  const auto follow = [&](const Exit& exit) {
    journal.apply(exit.heap);
    if (!exit.value.is(Kind::Choice)) return after(exit.flow, exit.value);
    return split_flow(exit.value, [&](const Value& each) { return after(exit.flow, each); });
  };
  if (exits.ways.empty()) throw Unreachable{};
  if (exits.ways.size() == 1) return follow(exits.ways[0]);
  const ValueId position = position_of_way(exits, trace.builder);
  return fork(position, exits.ways.size(), [&](std::size_t way) { return Exits::only(follow(exits.ways[way])); }).flow;
}

}  // namespace msc::specialize
