// The paths through run-time control flow. The evaluator follows one at a time; these hold the others.
#pragma once

#include "middle/specialize/heap/journal.h"
#include "support/scoped_value.h"

namespace msc::specialize {

// One way in which some code ends.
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

struct Savepoint {
  Scope scope;
  ir::Builder::Mark builder;
  std::size_t forks;
  std::size_t aliases;
  std::size_t op_count;
  std::size_t splits;
};

// A closed region, whose exits are told against the heap at the start of its scope.
struct Arm {
  ir::Region region;
  Exits exits;
};

// An If in the making.
struct Fork {
  Scope scope;
  ValueId tag;
  std::vector<Arm> arms;
  std::size_t open = 0;
  const void* site;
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
