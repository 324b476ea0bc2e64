// Branches: parting paths, and joining them again.
#include "middle/specialize/control/like_arms.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/values/columns.h"

namespace msc::specialize {
namespace {

constexpr Flow kFlows[] = {Flow::Next, Flow::Continue, Flow::Break, Flow::Return, Flow::Raise};

// An exit waits until its paths converge. These cannot, since C++ code above the evaluator acts on them at once.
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

// An arm yields the exit code, if there are several ways, and then the leaves of every way: undef for those that it
// does not take.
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
        extend(yields, way.joined.leaves(state, builder));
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

// The same elements, as values of the open region. `grad` removes the marker.
Value renamed(const Value& elements, Trace& trace) {
  if (const auto* data = elements.as<Data>()) {
    if (data->is_known() || data->rank() == 0) return elements;
    const ValueId value = trace.value_of(*data);
    const ir::Type* const type = data->type();
    const ValueId copy = trace.function[trace.builder.append(Opcode::Retie, {value, value}, {&type, 1})].results[0];
    return trace.data_of(copy, Trace::is_inactive(*data));
  }
  if (!elements.is(Kind::Tuple) && !(elements.is_object() && dynamic_cast<Column*>(elements.object()))) return elements;
  return map_fields(elements, [&](const Value& field) { return renamed(field, trace); });
}

// An array or a list that a loop goes on writing is updated in place only if nothing reads its old elements afterwards.
// So an arm that leaves without writing it hands those out as a result, which the other arms leave undefined.
//
//   if c: return a           %left, %next = if %c { yield %a, undef } { %b = update %a, ...; yield undef, %b }
//   a[i] = 0
void hand_out_unwritten(Fork& fork, const Journal& journal, Trace& trace) {
  std::vector<Ref<Object>> written;
  std::set<Flow> flows;
  for (const Arm& arm : fork.arms) {
    for (const Exit& way : arm.exits.ways) {
      flows.insert(way.flow);
      if (way.flow != Flow::Next && way.flow != Flow::Continue) continue;
      for (const auto& [object, contents] : way.heap) {
        const bool has_elements = object->kind() == Kind::Array || object->kind() == Kind::List;
        if (has_elements && journal.birth(*object) < fork.scope.mark.epoch) written.push_back(object);
      }
    }
  }
  if (flows.size() < 2) return;
  for (Arm& arm : fork.arms) {
    for (Exit& way : arm.exits.ways) {
      for (const Ref<Object>& object : written) {
        if (std::ranges::count(way.heap, object, &Snapshot::object) > 0) continue;
        Contents contents = object->contents();
        within(&arm.region, trace.builder, [&] {
          for (Value& field : contents.fields) field = renamed(field, trace);
        });
        way.heap.push_back({object, std::move(contents)});
      }
    }
  }
}

}  // namespace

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

Exits Specializer::evaluate(FunctionRef<Value()> body) {
  return converge([&] { return Exits::only(Flow::Next, body()); });
}

void Specializer::raise_if_only(Exits& exits) {
  if (!exits.is_only(Flow::Raise)) return;
  journal.apply(exits.ways[0].heap);
  raise_at_run_time(std::exchange(exits, {}).ways[0].value);
}

Arm Specializer::close_arm(const Scope& scope, Exits exits) {
  std::ranges::for_each(exits.ways, check_can_wait);
  if (exits.ways.size() == 1) {
    journal.apply(std::exchange(exits.ways[0].heap, {}));
    const Flow flow = exits.ways[0].flow;
    // Unless a `finally` is still to run, the variables are dead, and joining them would be wasted.
    if (flow == Flow::Return && (intercepting_.empty() || intercepting_.back() != py::interpreter.frame))
      py::interpreter.frame->clear_variables();
    if (trace.handlers == 0) raise_if_only(exits);
  }
  const HeapDelta written = exits.ways.empty() ? HeapDelta() : journal.written_since(scope.mark);
  for (Exit& way : exits.ways) way.heap = combine(written, std::move(way.heap));
  journal.undo(scope.mark);
  return {trace.builder.close(), std::move(exits)};
}

Exits Specializer::join_arms(Fork& fork) {
  ir::Builder& builder = trace.builder;
  builder.set_location(fork.location);
  if (!rolled_loops.empty()) hand_out_unwritten(fork, journal, trace);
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
    // What the entry returns goes straight to the caller, who can be given either shape.
    how.keeps_shapes |= flow == Flow::Return && calls_.size() == 1 && isolation_depth_ == 0 &&
                        !options_.arguments_only && py::interpreter.frame->code == calls_[0].code;
    how.keeps_lists = !policy.allowed.stack_lists;
    ways.push_back({flow, std::move(arms), join(states, context, how)});
    policy.taken.stack_lists = policy.taken.stack_lists || ways.back().joined.made_list;
  }
  journal.release(fork.scope.mark);

  std::vector<const ir::Type*> types(ways.size() > 1 ? 1 : 0, ir::Type::scalar(DType::I64));
  for (const JoinedWay& way : ways) extend(types, way.joined.pattern.types());
  std::vector<ir::Region> regions;
  for (std::size_t arm = 0; arm < fork.arms.size(); ++arm) {
    set_yields(fork.arms[arm], arm, ways, builder);
    regions.push_back(std::move(fork.arms[arm].region));
  }
  const auto is_empty = [](const ir::Region& region) { return region.ops.empty(); };
  const bool is_split = choice_tags_.contains(fork.tag);
  std::span<const ValueId> results;
  ir::Values shared;
  if (is_split && are_alike(trace.function, regions)) {
    shared = run_once(builder, fork.tag, regions, types);
    results = shared;
  } else if (!types.empty() || !std::ranges::all_of(regions, is_empty)) {
    splits_ += is_split ? 1 : 0;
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
  const void* site = py::interpreter.frame ? py::interpreter.frame->at : nullptr;
  return {open_scope(), tag, std::vector<Arm>(count), 0, site, trace.builder.location()};
}

Fork Specializer::explore(ValueId tag, std::size_t count, FunctionRef<Exits(std::size_t)> arm) {
  py::check_native_stack();
  check_size();
  Fork& fork = forks_.emplace_back(open_fork(tag, count));
  const bool is_bool = trace.builder.type_of(tag)->dtype == DType::Bool;
  for (std::size_t turn = 0; turn < count; ++turn) {
    fork.open = is_bool ? 1 - turn : turn;  // In the order of the source: `then` is arm 1.
    trace.builder.open();
    fork.arms[fork.open] = close_arm(fork.scope, converge([&] { return arm(fork.open); }));
  }
  Fork explored = std::move(fork);
  forks_.pop_back();
  return explored;
}

// Inside an arm its tag is known, so a second branch on it is decided.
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
  const ValueId tag = trace.value_of(*from_number(py::truth(condition), DType::Bool));
  return fork(tag, 2, [&](std::size_t taken) { return Exits::only(arm(taken == 1)); }).flow;
}

}  // namespace msc::specialize
