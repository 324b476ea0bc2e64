// Loops. One whose test is known runs trip by trip, which unrolls it, while the IR stays small. Any other is rolled
// into an IR Loop, by finding a fixed point: the Pattern of what it carries.
//
//   n = 0                           The first guess is that nothing changes: n is 0, and x is %x0.
//   while x < 9:                    One trip ends with n = 1 and another x. Joined with the head, both are leaves.
//       x, n = x * 2, n + 1         A trip from that pattern ends in the same pattern, so its IR is kept.
//
//   loop (%x = %x0, %n = 0) { test (lt %x, 9), %x, %n; yield (mul %x, 2), (add_exact %n, 1) }
//
// Each failed guess is rolled back. A join only widens, so what no trip changes stays known. In this file the end of a
// trip is always Flow::Continue, and the end of the loop always Flow::Break.
#include <variant>

#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/specialize/control/slots.h"
#include "middle/specialize/control/trip_count.h"
#include "middle/specialize/transform/scope.h"
#include "middle/specialize/values/lists.h"

namespace msc::specialize {
namespace {

// A loop of known length is unrolled if it has few trips, or if all of them make few operations.
constexpr std::int64_t kFewTrips = 8;
constexpr std::int64_t kFewOps = 256;
constexpr std::int64_t kManyOps = 4000;         // Even a few trips are rolled past this, as a model's layers might be.
constexpr std::int64_t kManyOpsInANest = 1000;  // In plain code, where short loops nest deeply.
constexpr std::int64_t kManyTrips = 20'000;  // Even trips that leave no IR are rolled past this, nested ones counted.
constexpr std::int64_t kEndless = std::int64_t{1} << 40;
constexpr std::int64_t kShortLoop = 64;  // Cheap enough to unroll whenever rolling has a price.
constexpr std::size_t kMostUnrolledOps = 100'000;
constexpr int kMostUnknownTests = 32;
constexpr int kMostGuardedTrips = 1024;
constexpr int kMostAttempts = 12;

// One trip, from the head of a rolled loop.
struct Trip {
  Exits exits;
  ValueId goes_on;                   // The Test's condition.
  std::vector<ir::OpId> after_test;  // The body, if it can follow the Test.
};

bool is_number(const Pattern::Node& node) { return node.kind == Pattern::Node::Kind::Number || node.value.is_number(); }

// Counting writes to the heap, which a lane or a custom rule should not.
bool may_count_trips() {
  return std::ranges::none_of(TransformScope::open(), [](TransformScope::Kind kind) {
    return kind == TransformScope::Kind::Map || kind == TransformScope::Kind::Custom;
  });
}

class LoopStager {
 public:
  LoopStager(Specializer& specializer, const py::Loop& loop) : specializer_(specializer), loop_(loop) {}

  Exits stage(bool may_peel) {
    const Value remaining = loop_.counted ? loop_.counted->remaining() : Value();
    const bool has_count = remaining.is_int() && remaining.as_int() < kEndless;
    count_ = has_count ? std::optional(remaining.as_int()) : std::nullopt;
    const bool is_short = count_ && *count_ <= kShortLoop;
    if (!loop_.can_roll || (count_ && *count_ <= (tracing::in_plain_dialect() ? 1 : 2)) ||
        (is_short && specializer_.unrollable_loops.contains(loop_.site)))
      return unroll();

    const Savepoint start = specializer_.savepoint();
    Exits exits = Exits::only(Flow::Continue);
    std::int64_t trips = 0;
    for (has_unknown_test_ = false; exits.find(Flow::Continue) && !should_roll(exits, trips, start); ++trips)
      exits = next_trip(std::move(exits), /*stops_at_unknown_test=*/true);
    if (exits.find(Flow::Continue)) return roll_or_unroll(start, std::move(exits), may_peel);
    specializer_.commit(start);
    return exits;
  }

 private:
  Flow body() {
    if (is_rolling_) specializer_.poll_interrupt();
    const Flow flow = loop_.body();
    return flow == Flow::Next ? Flow::Continue : flow;
  }

  Flow body_if(const Value& condition) {
    return specializer_.branch(condition, [&](bool holds) { return holds ? body() : Flow::Break; });
  }

  // Each trip converges before the next begins, so that unrolled trips with a `break` follow one another in the IR
  // and do not nest.
  Exits next_trip(Exits exits, bool stops_at_unknown_test) {
    specializer_.check_size();
    ++specializer_.trips_run;
    return specializer_.converge([&] {
      specializer_.resume(std::move(exits), Flow::Continue);
      const Value condition = loop_.test();
      has_unknown_test_ = !condition.is_bool();
      return Exits::only(has_unknown_test_ && stops_at_unknown_test ? Flow::Continue : body_if(condition));
    });
  }

  Exits unroll() {
    Exits exits = Exits::only(Flow::Continue);
    int unknown_tests = 0;
    int guarded_trips = 0;
    const std::size_t ops_before = specializer_.op_count();
    while (exits.find(Flow::Continue)) {
      if (specializer_.op_count() > ops_before + kMostUnrolledOps) refuse_unrolling();
      exits = next_trip(std::move(exits), /*stops_at_unknown_test=*/false);
      unknown_tests += has_unknown_test_ ? 1 : 0;
      guarded_trips += exits.ways.size() > 1 && !count_ ? 1 : 0;
      if (unknown_tests > kMostUnknownTests || guarded_trips > kMostGuardedTrips)
        py::escape(
            "a loop that ends at run time takes its items from a generator or another iterator of unknown length");
    }
    return exits;
  }

  // A loop that has shown no way out may fill the memory if it runs uncompiled.
  [[noreturn]] void refuse_unrolling() const {
    if (!seems_endless_ || !tracing::dialect_has(&tracing::Dialect::rejects_endless_loops))
      py::escape("a loop that cannot stay a loop unrolls too far");
    py::raise("RuntimeError", "this loop has no end in sight, and unrolling it passes the limit of {} operations",
              kMostUnrolledOps);
  }

  bool must_roll(const Exits& exits) const {
    return has_unknown_test_ || (exits.ways.size() > 1 && (!count_ || *count_ > kShortLoop));
  }

  bool should_roll(const Exits& exits, std::int64_t trips, const Savepoint& start) const {
    if (must_roll(exits)) return true;
    if (trips == 0 || !specializer_.policy.allowed.roll || (count_ && trips >= *count_)) return false;
    const auto ops = static_cast<std::int64_t>(specializer_.op_count() - start.op_count);
    const std::int64_t length = count_.value_or(trips);
    const std::int64_t nested_trips = ops == 0 || length > kFewTrips ? specializer_.trips_run - trips_before_ : trips;
    if (length * (nested_trips / trips) > kManyTrips && (ops > 0 || nested_trips > kShortLoop)) return true;
    const std::int64_t many_ops = tracing::in_plain_dialect() ? kManyOpsInANest : kManyOps;
    return ops * length / trips > (length > kFewTrips ? kFewOps : count_ ? many_ops : INT64_MAX);
  }

  // Rolling escapes if the body needs a value that it has made unknown, such as the index of a tuple of layers.
  Exits roll_or_unroll(const Savepoint& start, Exits so_far, bool may_peel) {
    is_optional_ = !must_roll(so_far);
    std::optional<py::Escape> failure;
    std::optional<Exits> rolled;
    slots_.emplace(start.scope);
    try {
      const Pushed inside(specializer_.rolled_loops, loop_.site);
      const ScopedValue epoch(specializer_.loop_epoch, std::min(specializer_.loop_epoch, start.scope.mark.epoch));
      const ScopedValue trip_epoch(specializer_.trip_epoch, start.scope.mark.epoch);
      const ScopedValue trips(specializer_.rolled_trips, count_);
      const ScopedValue rolling(is_rolling_, true);
      if (const State reached = take_back(start, std::move(*so_far.find(Flow::Continue)));
          !may_peel || !changes_keys(reached, start))
        rolled = roll(start, first_guess(start, reached), may_peel);
    } catch (py::Escape& escape) {
      failure = std::move(escape);
    }
    if (!rolled) specializer_.roll_back(start);
    specializer_.commit(start);
    if (rolled) {
      specializer_.policy.taken.roll = specializer_.policy.taken.roll || is_optional_;
      return std::move(*rolled);
    }
    if (!failure) return peel();
    specializer_.unrollable_loops.insert(loop_.site);
    try {
      return unroll();
    } catch (const py::Escape&) {
      if (is_optional_) throw;
      throw std::move(*failure);
    }
  }

  // A first trip on its own often settles the keys of dicts, and the types that would else be carried as a Choice.
  // Mixed scalars cost nothing unless a trip has to tell their types apart.
  Exits peel() {
    Exits exits = next_trip(Exits::only(Flow::Continue), /*stops_at_unknown_test=*/false);
    if (!exits.find(Flow::Continue)) return exits;
    return specializer_.converge([&] {
      specializer_.resume(std::move(exits), Flow::Continue);
      return stage(/*may_peel=*/false);
    });
  }

  // Undoes the trips so far, and gives what they have changed.
  State take_back(const Savepoint& start, Exit reached) {
    State state{combine(journal_.written_since(start.scope.mark), std::move(reached.heap))};
    journal_.undo(start.scope.mark);
    return state;
  }

  bool changes_keys(const State& state, const Savepoint& start) const {
    return std::ranges::any_of(state.heap, [&](const Snapshot& written) {
      return written.object->kind() == Kind::Dict && journal_.birth(*written.object) < start.scope.mark.epoch &&
             written.contents.fields.size() != written.object->contents().fields.size();
    });
  }

  Pattern first_guess(const Savepoint& start, const State& reached) {
    has_run_time_list_ =
        std::ranges::any_of(reached.heap, [](const Snapshot& written) { return is_run_time_list(written.contents); });
    State states[] = {{}, reached};
    slots_->gather(states[1], options(start));
    return join_at_head(states, start).pattern;
  }

  JoinOptions options(const Savepoint& start) { return specializer_.join_options(start.scope, loop_.site); }

  Joined join_at_head(std::span<const State> states, const Savepoint& start) {
    JoinOptions how = options(start);
    how.keeps_shapes |= is_optional_;
    Joined joined = join(states, specializer_.context, how);
    if (joined.made_list && !has_run_time_list_ && is_optional_ && count_ && *count_ <= 2 * kFewTrips)
      py::escape("it builds a short list");
    return joined;
  }

  // Iterates to the fixed point. Gives nothing if a first trip should be peeled off before that.
  std::optional<Exits> roll(const Savepoint& start, Pattern carried, bool may_peel) {
    // A change may pass from each number to the next, one trip at a time, and then a change of type likewise.
    const auto most_attempts = kMostAttempts + 2 * std::ranges::count_if(carried.nodes, is_number);
    if (may_peel && carried.has_choices(/*counts_mixed=*/false)) return std::nullopt;
    for (structure_changes_ = 0; structure_changes_ < most_attempts;) {
      specializer_.roll_back(start);
      std::optional<Exits> exits = try_rolling(start, carried);
      if (may_peel && carried.has_choices(/*counts_mixed=*/specializer_.splits() > start.splits)) return std::nullopt;
      if (exits) return exits;
    }
    const char* reason = "what a loop carries keeps changing in type or structure from one trip to the next";
    if (is_optional_ && count_ && *count_ <= kShortLoop) py::escape(reason);
    specializer_.fail_to_settle(reason);
  }

  // Appends the loop if a trip leaves the pattern as it is, and else widens the pattern.
  std::optional<Exits> try_rolling(const Savepoint& start, Pattern& carried) {
    builder_.open();
    ir::Values arguments = add_arguments(builder_, carried.types());
    State head = instantiate(carried, arguments, {specializer_.trace, specializer_.aliases, loop_.site, true});
    journal_.apply(head.heap);

    const Journal::Mark at_head = journal_.mark();
    const Aliases::Time trip_start = specializer_.aliases.now();
    std::optional<Identities::Trip> counted;
    if (std::optional<Identities>& identities = specializer_.aliases.identities) {
      if (!may_count_trips()) specializer_.give_up_identities();
      counted.emplace(*identities, at_head.epoch);
    }
    Trip trip = run_trip();
    seems_endless_ = trip.exits.is_only(Flow::Continue);
    const HeapDelta written = combine(head.heap, journal_.written_since(at_head));
    for (Exit& way : trip.exits.ways) way.heap = combine(written, std::move(way.heap));
    journal_.undo(at_head);
    journal_.undo(start.scope.mark);

    std::vector<const ir::Type*> types;
    const std::vector<std::pair<Flow, Pattern>> endings = append_test(trip, start, types);
    ir::Region region = builder_.close();
    extend(region.ops, trip.after_test);

    head.region = &region;
    // The head itself, the entry to the loop, and the back edge.
    std::vector<State> states{std::move(head), {}};
    if (Exit* again = trip.exits.find(Flow::Continue)) {
      states.push_back({std::move(again->heap), {}, &region, /*goes_on=*/true});
      slots_->gather(states.back(), options(start));
    }
    Joined joined = join_at_head(states, start);
    const bool is_same = joined.pattern.same_as(carried);
    if (!is_same || makes_new_aliases(carried, joined.pattern, start.scope)) {
      structure_changes_ += is_same ? 0 : 1;
      carried = std::move(joined.pattern);
      return std::nullopt;
    }
    specializer_.aliases.repeat_since(trip_start, start.scope.mark.epoch);
    if (states.size() > 2) within(&region, builder_, [&] { arguments = joined.leaves(2, builder_); });
    region.yields = std::move(arguments);
    specializer_.trace.locate();
    const ir::Op& op =
        function_[builder_.append(Opcode::Loop, joined.leaves(1, builder_), types, {}, {std::move(region)})];
    return exits_after(op, endings, trip.exits.ways.size() == 2 && !trip.after_test.empty());
  }

  // The may-alias pairs of a pattern: a node, and another node or an older object. Null stands for the items of
  // run-time lists.
  using Sharing = std::set<std::pair<std::size_t, std::variant<std::size_t, const Object*>>>;

  Sharing sharing_in(const Pattern& pattern, const Scope& scope) const {
    Sharing sharing;
    std::unordered_map<const Object*, std::vector<std::size_t>> heirs;
    for (std::size_t node = 0; node < pattern.nodes.size(); ++node) {
      std::set<const Object*> origins;
      for (const Ref<Object>& source : pattern.nodes[node].sources)
        specializer_.aliases.add_origins(*source, scope.mark.epoch, origins);
      for (const Object* origin : origins) {
        if (journal_.birth(*origin) < scope.mark.epoch) sharing.emplace(node, origin);
        if (specializer_.aliases.is_frozen(*origin)) sharing.emplace(node, static_cast<const Object*>(nullptr));
        for (const std::size_t other : heirs[origin]) sharing.emplace(node, other);
        heirs[origin].push_back(node);
      }
    }
    return sharing;
  }

  // Aliasing needs a fixed point too: the head's copies are linked only to what earlier trips were seen to share.
  bool makes_new_aliases(const Pattern& before, const Pattern& after, const Scope& scope) {
    const Sharing known = sharing_in(before, scope);
    for (const auto& pair : sharing_in(after, scope)) {
      if (known.contains(pair)) continue;
      const std::size_t* other = std::get_if<std::size_t>(&pair.second);
      for (const std::size_t node : {pair.first, other ? *other : pair.first}) {
        if (before.nodes[node].sources.empty()) return true;  // Writes to an unlinked copy go unseen.
        for (const Ref<Object>& source : after.nodes[node].sources) {
          if (specializer_.policy.written.contains(AliasClass::of(*source))) return true;
          specializer_.untraced.insert(AliasClass::of(*source));
        }
      }
    }
    return false;
  }

  // Where only the test can end the loop, the body follows the Test. Otherwise the whole trip comes before it.
  Trip run_trip() {
    Exits tested = specializer_.evaluate(loop_.test);
    Exits exits;
    if (const auto* unknown = tested.is_only(Flow::Next) ? tested.ways[0].value.as<Unknown>() : nullptr) {
      const ValueId condition = Trace::id_of(*unknown->data);
      journal_.apply(tested.ways[0].heap);
      Fork fork = specializer_.explore(condition, 2,
                                       [&](std::size_t holds) { return Exits::only(holds ? body() : Flow::Break); });
      if (Arm& arm = fork.arms[1]; arm.exits.ways.empty() || arm.exits.is_only(Flow::Continue)) {
        journal_.release(fork.scope.mark);
        arm.exits.ways.push_back({Flow::Break});
        return {std::move(arm.exits), condition, std::move(arm.region.ops)};
      }
      exits = specializer_.join_arms(fork);
    } else {
      exits = specializer_.converge(
          [&] { return Exits::only(body_if(specializer_.resume(std::move(tested), Flow::Next).value)); });
    }
    if (specializer_.trace.handlers == 0) specializer_.raise_if_only(exits);
    const ValueId goes_on = exits.ways.size() > 1
                                ? builder_.apply(Opcode::Eq, {exits.code, code_of(Flow::Continue, builder_)})
                                : builder_.boolean(exits.is_only(Flow::Continue));
    return {std::move(exits), goes_on};
  }

  // The Test passes out the exit code and the leaves of each way to leave the loop. Gives the patterns of those ways.
  std::vector<std::pair<Flow, Pattern>> append_test(Trip& trip, const Savepoint& start,
                                                    std::vector<const ir::Type*>& types) {
    std::vector<std::pair<Flow, Pattern>> endings;
    ir::Values passed;
    for (Exit& way : trip.exits.ways) {
      if (way.flow == Flow::Continue) continue;
      const State state{std::move(way.heap), way.value};
      Joined joined = join({&state, 1}, specializer_.context, options(start));
      extend(passed, joined.leaves(0, builder_));
      endings.emplace_back(way.flow, std::move(joined.pattern));
    }
    if (endings.size() > 1) passed.insert(passed.begin(), trip.exits.code);
    types = ir::types_of(function_, passed);
    passed.insert(passed.begin(), trip.goes_on);
    specializer_.trace.locate();
    builder_.append(Opcode::Test, std::move(passed), {});
    return endings;
  }

  Exits exits_after(const ir::Op& loop, std::span<const std::pair<Flow, Pattern>> endings, bool runs_every_trip) {
    ir::Values values = loop.results;
    for (std::size_t i = 0; i < values.size() && runs_every_trip && count_; ++i)
      if (const std::optional<std::int64_t> known = final_count(builder_, loop, i, *count_))
        values[i] = builder_.index(*known);
    std::span<const ValueId> results = values;
    if (endings.empty())  // Reached only if the loop has no effect, and so was dropped.
      builder_.append(Opcode::Raise, {}, {}, {.name = "RuntimeError", .text = "this loop never ends"});
    Exits exits;
    if (endings.size() > 1) exits.code = take(results, 1)[0];
    for (const auto& [flow, pattern] : endings) {
      State state = instantiate(pattern, take(results, pattern.leaves.size()), specializer_.instantiation(loop_.site));
      exits.ways.push_back({flow, std::move(state.value), std::move(state.heap)});
    }
    return exits;
  }

  Specializer& specializer_;
  const py::Loop& loop_;
  Journal& journal_ = specializer_.journal;
  ir::Builder& builder_ = specializer_.trace.builder;
  const ir::Function& function_ = specializer_.trace.function;
  const std::int64_t trips_before_ = specializer_.trips_run;
  std::optional<std::int64_t> count_;  // Of the trips, if no exit cuts them short.
  std::optional<Slots> slots_;
  int structure_changes_ = 0;
  bool has_unknown_test_ = false;
  bool is_optional_ = false;        // It could be unrolled, so rolling it is a speculation.
  bool has_run_time_list_ = false;  // Unrolling would not make its length known.
  bool is_rolling_ = false;
  bool seems_endless_ = false;
};

}  // namespace

Flow Specializer::loop(const py::Loop& loop) {
  Exits exits = [&] {
    const ScopedValue no_merge(no_merge_in_loop_, no_merge_at(loop.site));
    return LoopStager(*this, loop).stage(/*may_peel=*/true);
  }();
  if (Exit* finished = exits.find(Flow::Break)) {
    finished->flow = Flow::Next;
    if (ir::Builder& builder = trace.builder; exits.ways.size() > 1) {
      const ValueId is_finished = builder.apply(Opcode::Eq, {exits.code, code_of(Flow::Break, builder)});
      exits.code = builder.apply(Opcode::Select, {is_finished, code_of(Flow::Next, builder), exits.code});
    }
  }
  return resume(std::move(exits), Flow::Next).flow;
}

}  // namespace msc::specialize
