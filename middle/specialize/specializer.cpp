#include "middle/specialize/specializer.h"

#include "frontend/objects/appends.h"
#include "middle/specialize/values/scalars.h"

namespace msc::specialize {
namespace {

bool same_contents(const Contents& a, const Contents& b) {
  return a.cls == b.cls && a.layout == b.layout && a.attributes.identical(b.attributes) &&
         std::ranges::equal(a.fields, b.fields, &Value::identical);
}

}  // namespace

Specializer::Specializer(const Value& call, Policy& policy, Inputs::Options options)
    : policy(policy), inputs(trace, call, options), call_(call), options_(options) {
  if (policy.tracks_identities == true) aliases.identities.emplace(journal);
  trace.has_exact_views = policy.exact_views;
  trace.folds_everything = options.knows_labels;
  trace.require_exact_views = [this] {
    if (!std::exchange(this->policy.exact_views, true)) throw Restart{};
  };
  trace.on_copied_view = [this](Array& copy, Array& base) {
    aliases.link(copy, base, nullptr, false);
    copied_views_.insert(&copy);
  };
  trace.guess = [this](const Value& condition) { return guess(condition); };
  py::tail_of = [this](py::List& list) -> py::List& { return journal.is_host(list) ? inputs.tail_of(list) : list; };
  py::staging = this;
}

Specializer::~Specializer() { py::staging = nullptr; }

Specialization Specializer::run() {
  Specialization specialization;
  const auto perform = [&] {
    if (policy.polls) poll_interrupt();  // The back end leaves Ctrl-C to a program that has any poll.
    const Value result = tracing::as_returned(perform_call(call_));
    return options_.arguments_only ? unify_scalars(result) : result;
  };
  Exits exits = evaluate([&] { return policy.guards_errors ? unpack(outcome_of(perform)) : perform(); });
  raise_if_only(exits);
  specialization.only_raises = sure_exception_.is_bound();
  if (auto* exception = sure_exception_.as<py::Exception>(); exception && options_.arguments_only)
    throw py::Error{exception};
  if (!exits.ways.empty()) specialization.result = join_result(std::move(exits.ways[0]));
  check_aliases();
  specialization.has_side_effects = has_handlers_ || has_written_;

  inputs.detach(specialization.result);
  for (Effects::Site& site : effects_.sites()) inputs.detach(site.pattern);
  inputs.finish_function();
  specialization.guard = inputs.guard();
  specialization.effects = std::move(effects_);
  specialization.module.functions = lift_functions(trace.function, trace.function.body, functions, trace.callees);
  specialization.module.functions.push_front(std::move(trace.function));
  specialization.module.entry().name = entry_name_;
  return specialization;
}

HeapDelta Specializer::host_writes() {
  const HeapDelta before = journal.as_at(journal.start());
  HeapDelta now = journal.written_since(journal.start());
  HeapDelta changed;
  for (std::size_t i = 0; i < now.size(); ++i)
    if (!same_contents(now[i].contents, before[i].contents)) changed.push_back(std::move(now[i]));
  return changed;
}

Pattern Specializer::join_result(Exit exit) {
  journal.apply(exit.heap);
  State state{{}, exit.value};
  JoinOptions how = for_host();
  if (options_.arguments_only) {
    how.all_tensors = true;
  } else {
    state.heap = host_writes();
    journal.undo(journal.start());
  }
  Joined joined = join({&state, 1}, context, how);
  if (!options_.arguments_only) check_identities(joined);
  trace.builder.finish(joined.leaves(0, trace.builder));
  return std::move(joined.pattern);
}

void Specializer::will_write(Object& object) {
  policy.written.insert(AliasClass::of(object));
  if (journal.is_host(object)) {
    inputs.write(object);
    has_written_ = true;
  }
  journal.save(object);
  if (aliases.is_tracked(object)) aliases.note_write(object);
}

void Specializer::did_read(Object& object, py::Name attribute) {
  journal.is_host(object) ? inputs.read(object, attribute) : inputs.read_fresh(object, attribute);
  if (aliases.is_tracked(object)) aliases.note_use(object);
}

Scope Specializer::open_scope() { return {journal.mark(), trace.function.values.size()}; }

Savepoint Specializer::savepoint() {
  return {open_scope(), trace.builder.mark(), forks_.size(), aliases.mark(), op_count(), splits_};
}

void Specializer::roll_back(const Savepoint& savepoint) {
  while (forks_.size() > savepoint.forks) forks_.pop_back();
  journal.undo(savepoint.scope.mark);
  trace.builder.rewind(savepoint.builder);
  aliases.discard_since(savepoint.aliases);
  splits_ = savepoint.splits;
  policy.budget.charge_discarded(op_count() - savepoint.op_count);
  discarded_ops_ = trace.function.ops.size() - savepoint.op_count;
}

JoinOptions Specializer::join_options(const Scope& scope, const void* site) {
  JoinOptions how{.epoch = scope.mark.epoch,
                  .first_value = scope.first_value,
                  .loop_epoch = loop_epoch,
                  .no_merge = no_merge_at(site),
                  .keeps_shapes = !tracing::dialect_has(&tracing::Dialect::joins_unit_shapes),
                  .stacks_tuples = policy.stacks_tuples};
  if (!how.no_merge.empty()) {  // The loops around it must use Slots, or its Choices would grow on each trip.
    NoMergeSets around;
    for (const void* loop : rolled_loops) around[loop] = how.no_merge;
    learn_from(around);
  }
  return how;
}

void Specializer::check_size() const {
  constexpr std::size_t kMostOps = 300'000;
  constexpr std::size_t kMostInlinedOps = 30'000;  // A recursion that may not be outlined is likely to be unbounded.
  if (op_count() > (policy.allowed.outline ? kMostOps : kMostInlinedOps))
    py::escape("it unrolls to too many operations");
  if (policy.allowed.outline) policy.budget.note_size(op_count());
  policy.budget.check_splits(splits_, op_count());
}

void Specializer::fail_to_settle(std::string reason) {
  if (const std::optional<Aliases::Conflict> conflict = aliases.find_conflict()) learn_from(conflict->refinement);
  if (!std::exchange(policy.stacks_tuples, true)) throw Restart{};
  py::escape(std::move(reason));
}

Specializer::IsolatedRegion::IsolatedRegion(Specializer& specializer, bool passes_exceptions)
    : specializer_(specializer),
      handlers_(std::exchange(specializer.trace.handlers, 0)),
      hidden_(passes_exceptions ? 0 : handlers_) {
  specializer.hidden_handlers_ += hidden_;
  ++specializer.isolation_depth_;
}

Specializer::IsolatedRegion::~IsolatedRegion() {
  specializer_.trace.handlers = handlers_;
  specializer_.hidden_handlers_ -= hidden_;
  --specializer_.isolation_depth_;
}

}  // namespace msc::specialize
