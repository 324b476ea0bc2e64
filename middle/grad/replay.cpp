#include "middle/grad/replay.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/ops/silence.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/conform.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

namespace {

constexpr std::int64_t kCachedBytes = std::int64_t{256} << 10;    // What the first segments tape.
constexpr std::int64_t kCheapLoopBytes = std::int64_t{16} << 20;  // The budget of a loop that is cheap to replay.
constexpr std::size_t kCheapOpsPerTape = 8;
constexpr std::int64_t kSegmentsPerSnapshot = 4;  // A segment tapes at least this many times what its snapshot copies.
constexpr std::int64_t kSnapshotsPerSegment = 8;  // And all snapshots hold at most this many times a segment's bytes.

Values take(Values& values, std::size_t count) {
  Values first = part(values, 0, count);
  values = part(values, count);
  return first;
}

// Whether a trip is a little arithmetic on vectors, which costs less to repeat than its tape does in main memory.
bool is_cheap_to_replay(const Function& function, const Op& loop) {
  std::size_t arithmetic = 0, tapes = 0;
  for (const OpId id : loop.regions[0].ops) {
    const Op& op = function[id];
    if (op.code == Opcode::Push) {
      tapes += function.type_of(op.operands[1])->is_tensor() && function.type_of(op.operands[1])->rank() > 0 ? 1 : 0;
    } else if (primitive(op.code).is(kElementwise)) {
      if (primitive(op.code).is(kTranscendental)) return false;
      arithmetic += function.type_of(op.results[0])->rank() > 0 ? 1 : 0;
    } else if (op.code != Opcode::Test && op.code != Opcode::Broadcast && op.code != Opcode::Reshape) {
      return false;
    }
  }
  return tapes > 0 && arithmetic <= kCheapOpsPerTape * tapes;
}

class Replayer {
 public:
  Replayer(Builder& builder, const Op& forward, const Op& backward, std::size_t tapes, std::int64_t budget)
      : b_(builder),
        f_(builder.function()),
        forward_(forward),
        backward_(backward),
        tape_count_(tapes),
        state_count_(forward.operands.size() - tapes - 2),
        result_count_(forward.results.size() - tapes - 2),
        budget_(budget) {}

  // Returns the replacements for the loop's own results: those before its trip count.
  Values emit_forward() {
    b_.set_location(forward_.location);
    first_ = run_segment(part(forward_.operands, 0, state_count_), Stop::AtBytes, b_.index(budget_));
    const Types state_types = types_of(f_, first_.state);
    Values empty;
    for (const Type* type : state_types) empty.push_back(b_.undef(Type::stack(type)));
    empty.push_back(b_.undef(Type::stack(Type::scalar(DType::I64))));
    const Values initial = joined({{first_.unfinished, b_.index(0), b_.index(0)}, first_.state, first_.results, empty});

    b_.open();
    Values arguments = add_arguments(b_, types_of(f_, initial));
    const Values scalars = take(arguments, 3);
    const ValueId unfinished = scalars[0];
    const ValueId segments = scalars[1];
    const ValueId held = scalars[2];
    const Values state = take(arguments, state_count_);
    const Values passed = joined({{segments}, arguments});
    append_test(b_, unfinished, passed);
    Values snapshots = part(arguments, result_count_);

    const ValueId snapshot_bytes = bytes_of(state);
    const Segment segment = run_segment(state, Stop::AtBytes, segment_bytes(snapshot_bytes, held));
    const Values snapshot = joined({state, {segment.trips}});
    for (std::size_t i = 0; i < snapshots.size(); ++i)
      snapshots[i] = results_of(b_, Opcode::Push, {snapshots[i], snapshot[i]}, {f_.type_of(snapshots[i])})[0];
    const Values next{segment.unfinished, b_.apply(Opcode::Add, {segments, b_.index(1)}),
                      b_.apply(Opcode::Add, {held, snapshot_bytes})};
    Region trip = b_.close(joined({next, segment.state, segment.results, snapshots}));

    Values results = results_of(b_, Opcode::Loop, initial, types_of(f_, passed), {}, {trip});
    segments_ = take(results, 1)[0];
    snapshots_ = part(results, result_count_);
    return part(results, 0, result_count_);
  }

  // Returns the replacements for the backward loop's results, less its tapes.
  Values emit_backward() {
    b_.set_location(forward_.location);
    const std::size_t width = backward_.results.size() - tape_count_;
    const Types sum_types = types_of(f_, part(backward_.results, 0, width));
    b_.open();
    const ValueId left = b_.add_argument(Type::scalar(DType::I64));
    const Values sums = add_arguments(b_, sum_types);
    const Values first_tapes = add_arguments(b_, types_of(f_, first_.tapes));
    const Values snapshots = add_arguments(b_, types_of(f_, snapshots_));
    const ValueId replays = b_.apply(Opcode::Lt, {b_.index(0), left});

    Values no_tapes;
    for (const ValueId tape : first_tapes) no_tapes.push_back(b_.undef(f_.type_of(tape)));
    std::vector<Region> arms{{.yields = joined({{first_.trips}, first_tapes, no_tapes, snapshots})}};
    arms.push_back(replay_arm(first_tapes, snapshots));
    const Types types = types_of(f_, arms[0].yields);
    Values chosen = results_of(b_, Opcode::If, {replays}, types, {}, std::move(arms));

    const Values trips = take(chosen, 1);
    const Values tapes = take(chosen, tape_count_);
    const Values reversed = results_of(b_, Opcode::Loop, joined({trips, sums, tapes}), types_of(f_, backward_.results),
                                       {}, backward_.regions);
    const Values new_sums = part(reversed, 0, width);
    append_test(b_, replays, new_sums);
    Region trip = b_.close(joined({{b_.apply(Opcode::Sub, {left, b_.index(1)})}, new_sums, chosen}));
    const Values initial = joined({{segments_}, part(backward_.operands, 1, width), first_.tapes, snapshots_});
    return results_of(b_, Opcode::Loop, initial, sum_types, {}, {trip});
  }

 private:
  enum class Stop : std::uint8_t { AtBytes, AtTrips };

  struct Segment {
    Values results;
    ValueId trips;
    Values tapes;
    ValueId unfinished;
    Values state;
  };

  // A copy of the loop that starts from `state` with empty tapes. One that stops at a count of trips is a replay, and
  // prints nothing. Dead-code removal takes the pushes out of a copy whose tapes go unused.
  Segment run_segment(const Values& state, Stop stop, ValueId limit) {
    const Region& trip = forward_.regions[0];
    const Types types = types_of(f_, trip.arguments);
    b_.open();
    const Values arguments = add_arguments(b_, types);
    Cloner copies(f_, b_);
    copies.bind(trip.arguments, arguments);
    Values passed;
    for (const OpId id : trip.ops) {
      if (f_[id].code != Opcode::Test) {
        copies.clone(f_[id]);
        continue;
      }
      const ValueId condition = copies(f_[id].operands[0]);
      ValueId go_on = b_.apply(Opcode::Lt, {arguments[state_count_ + (stop == Stop::AtBytes ? 1 : 0)], limit});
      if (stop == Stop::AtBytes) go_on = b_.apply(Opcode::And, {condition, go_on});
      passed = joined({copies(part(f_[id].operands, 1)), {condition}, part(arguments, 0, state_count_)});
      append_test(b_, go_on, passed);
    }
    Region copy = b_.close(conform(b_, copies(trip.yields), types));
    if (stop == Stop::AtTrips) silence(f_, copy);

    Values results = results_of(b_, Opcode::Loop, joined({state, part(forward_.operands, state_count_)}),
                                types_of(f_, passed), {}, {copy});
    Segment segment{.results = take(results, result_count_)};
    segment.trips = take(results, 2)[0];
    segment.tapes = take(results, tape_count_);
    segment.unfinished = take(results, 1)[0];
    segment.state = std::move(results);
    return segment;
  }

  Region replay_arm(const Values& first_tapes, Values snapshots) {
    b_.open();
    Values snapshot;
    for (ValueId& stack : snapshots) {
      const Values popped = results_of(b_, Opcode::Pop, {stack}, {f_.type_of(stack), f_.type_of(stack)->element});
      stack = popped[0];
      snapshot.push_back(popped[1]);
    }
    const Segment segment = run_segment(part(snapshot, 0, state_count_), Stop::AtTrips, snapshot.back());
    return b_.close(joined({{snapshot.back()}, segment.tapes, first_tapes, snapshots}));
  }

  ValueId bytes_of(const Values& tensors) {
    ValueId total = b_.index(0);
    for (const ValueId tensor : tensors) {
      const ValueId each = b_.index(static_cast<std::int64_t>(size_of(f_.type_of(tensor)->dtype)));
      total = b_.apply(Opcode::Add, {total, b_.apply(Opcode::Mul, {element_count({b_, tensor}), each})});
    }
    return total;
  }

  ValueId segment_bytes(ValueId snapshot, ValueId held) {
    const ValueId grown = b_.apply(Opcode::Add, {b_.apply(Opcode::Mul, {snapshot, b_.index(kSegmentsPerSnapshot)}),
                                                 b_.apply(Opcode::FloorDiv, {held, b_.index(kSnapshotsPerSegment)})});
    return b_.apply(Opcode::Max, {grown, b_.index(std::min(budget_, kCachedBytes))});
  }

  Builder& b_;
  Function& f_;
  const Op& forward_;
  const Op& backward_;
  std::size_t tape_count_;
  std::size_t state_count_;
  std::size_t result_count_;
  std::int64_t budget_;

  Segment first_{};
  ValueId segments_{};
  Values snapshots_;  // A stack for each carry, then one of the trip counts.
};

using Replacements = std::unordered_map<OpId, std::vector<OpId>>;

void replace_ops(Function& function, Region& region, const Replacements& replacements) {
  std::vector<OpId> ops;
  for (const OpId id : region.ops) {
    if (const auto found = replacements.find(id); found != replacements.end()) {
      extend(ops, found->second);
      continue;
    }
    for (Region& inner : function[id].regions) replace_ops(function, inner, replacements);
    ops.push_back(id);
  }
  region.ops = std::move(ops);
}

}  // namespace

bool can_replay(const Module& module, const Function& function, const Op& loop) {
  const auto is_tensor = [&](ValueId value) { return function.type_of(value)->is_tensor(); };
  bool can = std::ranges::all_of(loop.operands, is_tensor) && std::ranges::all_of(loop.results, is_tensor);
  walk(function, loop.regions[0], [&](OpId, const Op& op) {
    const bool hides_effect =
        op.code == Opcode::Call && renormalize::may_run(module, function, op, renormalize::is_visible);
    can = can && op.code != Opcode::HostCall && !hides_effect;
  });
  return can;
}

void replay_in_segments(Sweeps& sweeps, const std::vector<TapedLoop>& loops, std::int64_t budget) {
  if (loops.empty()) return;
  Function& f = sweeps.function;
  Builder builder(f);
  Replacements replacements;
  Substitution results;
  const auto replace = [&](OpId old, FunctionRef<Values()> emit) {
    builder.open();
    Values values = emit();
    for (std::size_t i = 0; i < values.size(); ++i)
      results[f[old].results[i]] = conform(builder, values[i], f.type_of(f[old].results[i]));
    replacements[old] = builder.close().ops;
  };
  for (const auto [loop, tapes] : loops) {
    const OpId mirror = sweeps.mirrors.at(loop);
    const std::int64_t allowed = is_cheap_to_replay(f, f[loop]) ? std::min(budget, kCheapLoopBytes) : budget;
    Replayer replayer(builder, f[loop], f[mirror], tapes, std::max<std::int64_t>(allowed, 1));
    replace(loop, [&] { return replayer.emit_forward(); });
    replace(mirror, [&] { return replayer.emit_backward(); });
  }
  for (Region* sweep : {&sweeps.forward, &sweeps.backward}) {
    replace_ops(f, *sweep, replacements);
    substitute(f, *sweep, results);
  }
}

}  // namespace msc::grad
