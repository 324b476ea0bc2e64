// Branches, Choices and exceptions: parting paths, and joining them again.
#include "frontend/objects/evaluate.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/values/lists.h"

namespace msc::specialize {
namespace {

constexpr Flow kFlows[] = {Flow::Next, Flow::Continue, Flow::Break, Flow::Return, Flow::Raise};

[[noreturn]] void rethrow(const Value& exception) {
  if (auto* known = exception.as<py::Exception>()) throw py::Error{known};
  throw Raising{exception};
}

// Natives catch these two as they happen, so they cannot wait.
void check_can_wait(const Exit& exit) {
  auto* exception = exit.flow == Flow::Raise ? exit.value.as<py::Exception>() : nullptr;
  if (exit.flow == Flow::Yield) py::escape("a generator yields under a run-time condition");
  if (exception && py::Error{exception}.is("StopIteration") && !exception->get("_can_wait"_name).is_bound())
    throw py::Escape{"an iterator ends under a run-time condition", exception->places};
  if (exception && py::Error{exception}.is("RecursionError"))
    throw py::Escape{"its recursion has no bound that is known before it runs", exception->places};
}

// The states in which the arms take one flow, joined.
struct JoinedWay {
  Flow flow;
  std::vector<std::size_t> arms;
  Joined joined;
};

void set_yields(Arm& arm, std::size_t position, std::span<const JoinedWay> ways, ir::Builder& builder) {
  const auto state_in = [&](const JoinedWay& way) -> std::size_t {
    return std::ranges::find(way.arms, position) - way.arms.begin();
  };
  ir::Values yields;
  const auto collect = [&] {
    const std::vector<Exit>& own = arm.exits.ways;
    if (ways.size() > 1)
      yields.push_back(own.size() > 1 ? arm.exits.code : code_of(own.empty() ? ways[0].flow : own[0].flow, builder));
    for (const JoinedWay& way : ways) {
      if (const std::size_t state = state_in(way); state < way.arms.size()) {
        std::ranges::copy(way.joined.leaves(state, builder), std::back_inserter(yields));
      } else {
        for (const ir::Type* type : way.joined.pattern.types()) yields.push_back(builder.undef(type));
      }
    }
  };
  const bool needs_operations = std::ranges::any_of(ways, [&](const JoinedWay& way) {
    return state_in(way) < way.arms.size() && way.joined.needs_operations(state_in(way), builder);
  });
  within(needs_operations ? &arm.region : nullptr, builder, collect);
  arm.region.yields = std::move(yields);
}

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

bool is_number(const Value& value) {
  const auto* choice = value.as<Choice>();
  return choice ? std::ranges::all_of(choice->alternatives, tracing::is_scalar) : tracing::is_scalar(value);
}

bool are_alike_tensors(std::span<const Value> items) {
  return std::ranges::all_of(items, [&](const Value& item) {
    Array* tensor = as_tensor(item);
    return tensor && tensor->cls() == tracing::plain_class(tensor->cls()) && tensor->read()->type()->is_static() &&
           tensor->read()->type() == as_tensor(items[0])->read()->type();
  });
}

Value pick_number(const Value& position, std::span<const Value> items) {
  const Reader no_objects;
  std::optional<Element> element;
  admit_items(element, {py::types.tuple, nullptr, {items.begin(), items.end()}}, no_objects);
  const tracing::FoldEverything table_is_constant;
  return item_at(tree_of(*element, items, no_objects), position);
}

}  // namespace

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

Exits Specializer::converge(FunctionRef<Exits()> body) {
  const std::size_t base = forks_.size();
  Exits exits;
  try {
    exits = body();
  } catch (const py::Error& error) {
    if (error.is("KeyboardInterrupt") && !error.exception->get("_can_wait"_name).is_bound()) throw;
    exits = Exits::only(Flow::Raise, error.exception);
  } catch (const Raising& raising) {
    exits = Exits::only(Flow::Raise, raising.exception);
  } catch (const Unreachable&) {
    exits = {};
  }
  while (forks_.size() > base) {
    Arm arm = close_arm(forks_.back().scope, std::move(exits));
    Fork fork = std::move(forks_.back());
    forks_.pop_back();
    fork.arms[fork.open] = std::move(arm);
    exits = join_arms(fork);
  }
  return exits;
}

Arm Specializer::close_arm(const Scope& scope, Exits exits) {
  std::ranges::for_each(exits.ways, check_can_wait);
  if (exits.ways.size() == 1) {
    journal.apply(std::exchange(exits.ways[0].heap, {}));
    const Flow flow = exits.ways[0].flow;
    // Unless a `finally` is still to run, the variables are dead, and joining them would be wasted.
    if (flow == Flow::Return && (intercepting_.empty() || intercepting_.back() != py::current_frame))
      py::current_frame->clear_variables();
    if (flow == Flow::Raise && trace.handlers == 0) raise_at_run_time(std::exchange(exits, {}).ways[0].value);
  }
  const HeapDelta written = exits.ways.empty() ? HeapDelta() : journal.written_since(scope.mark);
  for (Exit& way : exits.ways) way.heap = combine(written, std::move(way.heap));
  journal.undo(scope.mark);
  return {trace.builder.close(), std::move(exits)};
}

Exits Specializer::join_arms(Fork& fork) {
  ir::Builder& builder = trace.builder;
  builder.set_location(fork.location);
  std::vector<JoinedWay> ways;
  for (const Flow flow : kFlows) {
    std::vector<State> states;
    std::vector<std::size_t> arms;
    for (std::size_t arm = 0; arm < fork.arms.size(); ++arm) {
      Exit* exit = fork.arms[arm].exits.find(flow);
      if (!exit) continue;
      states.push_back({std::move(exit->heap), exit->value, &fork.arms[arm].region});
      arms.push_back(arm);
    }
    if (states.empty()) continue;
    JoinOptions how = join_options(fork.scope, fork.site);
    how.keeps_shapes |= flow == Flow::Return && calls_.size() == 1 && isolation_depth_ == 0 &&
                        !options_.arguments_only && py::current_frame->code == calls_[0].code;
    how.keeps_lists = !policy.allowed.stack_lists;
    ways.push_back({flow, std::move(arms), join(states, context, how)});
    policy.taken.stack_lists = policy.taken.stack_lists || ways.back().joined.made_list;
  }
  journal.release(fork.scope.mark);

  std::vector<const ir::Type*> types(ways.size() > 1 ? 1 : 0, ir::Type::scalar(DType::I64));
  for (const JoinedWay& way : ways) std::ranges::copy(way.joined.pattern.types(), std::back_inserter(types));
  std::vector<ir::Region> regions;
  for (std::size_t arm = 0; arm < fork.arms.size(); ++arm) {
    set_yields(fork.arms[arm], arm, ways, builder);
    regions.push_back(std::move(fork.arms[arm].region));
  }
  std::span<const ValueId> results;
  if (!types.empty() || !std::ranges::all_of(regions, [](const ir::Region& region) { return region.ops.empty(); })) {
    builder.set_location(fork.location);
    results = trace.function[builder.append(Opcode::If, {fork.tag}, types, {}, std::move(regions))].results;
  }

  Exits exits;
  if (ways.size() > 1) exits.code = take(results, 1)[0];
  for (const JoinedWay& way : ways) {
    const Pattern& pattern = way.joined.pattern;
    State state = instantiate(pattern, take(results, pattern.leaves.size()), instantiation(fork.site));
    exits.ways.push_back({way.flow, std::move(state.value), std::move(state.heap)});
  }
  return exits;
}

Exit Specializer::resume(Exits exits, Flow preferred) {
  if (exits.ways.empty()) throw Unreachable{};
  auto chosen = std::ranges::find(exits.ways, preferred, &Exit::flow);
  if (chosen == exits.ways.end()) chosen = std::ranges::min_element(exits.ways, {}, &Exit::flow);
  Exit exit = std::move(*chosen);
  exits.ways.erase(chosen);
  if (!exits.ways.empty()) {
    const ValueId happens = trace.builder.apply(Opcode::Eq, {exits.code, code_of(exit.flow, trace.builder)});
    Fork& fork = forks_.emplace_back(open_fork(happens, 2));
    fork.arms[0].exits = std::move(exits);
    fork.open = 1;
    trace.builder.open();
  }
  journal.apply(std::exchange(exit.heap, {}));
  if (exit.flow == Flow::Raise) rethrow(exit.value);
  return exit;
}

Fork Specializer::open_fork(ValueId tag, std::size_t count) {
  trace.locate();
  return {open_scope(),
          tag,
          std::vector<Arm>(count),
          0,
          py::current_frame ? py::current_frame->at : nullptr,
          trace.builder.location()};
}

Fork Specializer::explore(ValueId tag, std::size_t count, FunctionRef<Exits(std::size_t)> arm) {
  py::check_native_stack();
  check_size();
  Fork& fork = forks_.emplace_back(open_fork(tag, count));
  const bool is_bool = trace.builder.type_of(tag)->dtype == DType::Bool;
  for (std::size_t turn = 0; turn < count; ++turn) {
    fork.open = is_bool ? 1 - turn : turn;
    trace.builder.open();
    fork.arms[fork.open] = close_arm(fork.scope, converge([&] { return arm(fork.open); }));
  }
  Fork explored = std::move(fork);
  forks_.pop_back();
  return explored;
}

std::optional<std::size_t> Specializer::known_arm(ValueId tag) const {
  if (const std::optional<std::int64_t> known = trace.builder.known_int(tag)) return *known;
  const auto found = std::ranges::find(forks_, tag, &Fork::tag);
  return found == forks_.end() ? std::nullopt : std::optional(found->open);
}

Exit Specializer::fork(ValueId tag, std::size_t count, FunctionRef<Exits(std::size_t)> arm) {
  if (const std::optional<std::size_t> known = known_arm(tag)) return resume(arm(*known), Flow::Next);
  Fork fork = explore(tag, count, arm);
  std::vector<std::size_t> going_on;
  std::size_t ways = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (fork.arms[i].exits.find(Flow::Next)) going_on.push_back(i);
    ways += fork.arms[i].exits.ways.size();
  }
  if (going_on.size() != 1 || !fork.arms[going_on[0]].exits.is_only(Flow::Next) || ways == 1)
    return resume(join_arms(fork), Flow::Next);

  // One arm alone falls through, so what follows runs inside it.
  fork.open = going_on[0];
  Arm open = std::move(fork.arms[fork.open]);
  forks_.push_back(std::move(fork));
  trace.builder.reopen(std::move(open.region));
  return resume(std::move(open.exits), Flow::Next);
}

Flow Specializer::branch(const Value& condition, FunctionRef<Flow(bool)> arm) {
  if (condition.is_bool()) return arm(condition.as_bool());
  const ValueId tag = trace.value_of(*tracing::from_number(py::truth(condition), DType::Bool));
  return fork(tag, 2, [&](std::size_t taken) { return Exits::only(arm(taken == 1)); }).flow;
}

Exit Specializer::fork_choice(const Value& choice, FunctionRef<Exits(const Value&)> use) {
  const Ref<Choice> held = choice.as<Choice>();  // An arm may overwrite the slot that `choice` is.
  splits_ += known_arm(held->tag) ? 0 : 1;
  return fork(held->tag, held->alternatives.size(), [&](std::size_t each) { return use(held->alternatives[each]); });
}

Value Specializer::split(const Value& choice, FunctionRef<Value(const Value&)> use) {
  return fork_choice(choice, [&](const Value& each) { return Exits::only(Flow::Next, use(each)); }).value;
}

Flow Specializer::split_flow(const Value& choice, FunctionRef<Flow(const Value&)> use) {
  return fork_choice(choice, [&](const Value& each) { return Exits::only(use(each)); }).flow;
}

Value Specializer::bound(const Value& choice, FunctionRef<void()> raise_unbound) {
  const Choice& options = *choice.as<Choice>();
  if (std::ranges::all_of(options.alternatives, &Value::is_bound) && !known_arm(options.tag)) return choice;
  return split(choice, [&](const Value& each) {
    if (!each.is_bound()) raise_unbound();
    return each;
  });
}

Value Specializer::pick(const Value& index, std::span<const Value> borrowed) {
  constexpr std::size_t kMostArms = 16;
  constexpr std::int64_t kMostTripsForPicks = 512;
  const std::vector<Value> items(borrowed.begin(), borrowed.end());
  const bool are_numbers = std::ranges::all_of(items, is_number);
  // The loop had better be unrolled than have an arm for each object, unless that makes far more code.
  if (!are_numbers && rolled_trips &&
      (*rolled_trips <= kMostTripsForPicks || (*rolled_trips <= std::ssize(items) && !are_alike_tensors(items))))
    py::escape("it indexes a sequence of objects");
  const Value position = checked_position(index, Value::integer(std::ssize(items)), "index out of range");
  if (items.empty()) throw Unreachable{};
  if (are_numbers) return pick_number(position, items);
  if (items.size() <= kMostArms || !are_alike_tensors(items)) {
    return fork(trace.value_of(*tracing::from_index(position)), items.size(),
                [&](std::size_t each) { return Exits::only(Flow::Next, items[each]); })
        .value;
  }
  std::vector<DataRef> stacked;
  for (const Value& item : items) stacked.push_back(as_tensor(item)->read());
  const Ref<Array> picked = make_like(*as_tensor(items[0]), subtensor_at(stack_tensors(stacked), position));
  for (const Value& item : items) aliases.link(*picked, *item.object(), nullptr, false);
  return picked;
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
  parts[1].is(py::Kind::Choice) ? split(parts[1], raise_unless_none) : raise_unless_none(parts[1]);
  return returned_in(outcome);
}

Flow Specializer::intercept(FunctionRef<Flow()> body, FunctionRef<Flow(Flow, const Value&)> after,
                            bool handles_interrupt) {
  const std::size_t first_op = op_count();
  const Exits exits = [&] {
    const ScopedValue handling(trace.handlers, trace.handlers + 1);
    const ScopedValue interruptible(interrupt_handlers_, interrupt_handlers_ + (handles_interrupt ? 1 : 0));
    const Pushed intercepting(intercepting_, py::current_frame);
    return converge([&] { return Exits::only(body()); });
  }();
  has_handlers_ = has_handlers_ || op_count() > first_op;
  const auto follow = [&](const Exit& exit) {
    journal.apply(exit.heap);
    if (!exit.value.is(py::Kind::Choice)) return after(exit.flow, exit.value);
    return split_flow(exit.value, [&](const Value& each) { return after(exit.flow, each); });
  };
  if (exits.ways.empty()) throw Unreachable{};
  if (exits.ways.size() == 1) return follow(exits.ways[0]);
  const ValueId position = position_of_way(exits, trace.builder);
  return fork(position, exits.ways.size(), [&](std::size_t way) { return Exits::only(follow(exits.ways[way])); }).flow;
}

}  // namespace msc::specialize
