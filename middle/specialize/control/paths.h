// The paths through run-time control flow. The evaluator can follow only one at a time, so these hold the others.
//
// A Fork is an If under construction. Where its arms end alike, they are joined at once. Where one arm alone falls
// through, the fork stays open, and the rest of the block runs inside that arm. The others wait until the construct
// that they leave has ended, and converge() joins them there. No code is copied.
//
//   if c: return a             %r = if %c { %1 = mul %x, 2; yield %1 } { yield %a }
//   return x * 2
//
// Where several flows remain after a join, the If also yields an exit code, and what follows is guarded by it.
#pragma once

#include "middle/specialize/heap/journal.h"
#include "support/scoped_value.h"

namespace msc::specialize {

// One way in which some code ends, such as by `break`, with the state of the heap there.
struct Exit {
  Flow flow;
  Value value;  // An expression's, or the exception.
  HeapDelta heap;
};

// All the ways, one for each flow. With none, the code never ends but by a run-time raise.
struct Exits {
  static Exits only(Flow flow, Value value = {}) { return {{{flow, std::move(value)}}}; }

  bool is_only(Flow flow) const { return ways.size() == 1 && ways[0].flow == flow; }
  Exit* find(Flow flow) {
    const auto found = std::ranges::find(ways, flow, &Exit::flow);
    return found == ways.end() ? nullptr : &*found;
  }

  std::vector<Exit> ways;
  ValueId code{};  // If there are several: the flow that happens, as an int64.
};

inline ValueId code_of(Flow flow, ir::Builder& builder) { return builder.index(static_cast<std::int64_t>(flow)); }

// Where paths part. The objects and IR values that are older are common to them all.
struct Scope {
  Journal::Mark mark;
  std::size_t first_value;
};

// A Scope that can also be rolled back to, which discards the IR and the writes since then.
struct Savepoint {
  Scope scope;
  ir::Builder::Mark builder;
  std::size_t forks;
  std::size_t aliases;
  std::size_t op_count;
  std::size_t splits;
};

// A closed region. The deltas of its exits are relative to the heap at the start of its scope.
struct Arm {
  ir::Region region;
  Exits exits;
};

// An If in the making.
struct Fork {
  Scope scope;
  ValueId tag;
  std::vector<Arm> arms;
  std::size_t open = 0;  // The arm that the evaluator is in.
  const void* site;      // The syntax, which names this join from one attempt to the next.
  const ir::Location* location;
};

// What an outcome of Specializer::outcome_of returned, which is undefined on the paths that raised, and unbound if
// all did.
Value returned_in(const Value& outcome);

// Thrown where no path goes on.
struct Unreachable {};

// Thrown for an exception that is a Choice.
struct Raising {
  Value exception;
};

[[noreturn]] void rethrow(const Value& exception);

// Keeps an item on top of a stack while it lives.
template <class T>
class Pushed {
 public:
  Pushed(std::vector<T>& stack, std::type_identity_t<T> item) : stack_(stack) { stack.push_back(item); }
  Pushed(const Pushed&) = delete;
  Pushed& operator=(const Pushed&) = delete;
  ~Pushed() { stack_.pop_back(); }

 private:
  std::vector<T>& stack_;
};

}  // namespace msc::specialize
