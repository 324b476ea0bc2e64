// The join of abstract interpretation, over Python's heap. It takes the states in which several paths ended, and gives
// the most exact Pattern that covers them all, with each state's IR value for each leaf.
//
//   if c: p.x, act = p.x * 2, relu          %x, %tag = if %c { yield %x0, 0 } { %1 = mul %x0, 2; yield %1, 1 }
//   else: act = tanh                        afterwards p.x holds %x, and act is Choice(%tag, [tanh, relu])
//
// Branches, loop heads, recursive calls and the return to the host all use it. docs/architecture.md has the table of
// what joins with what.
#pragma once

#include "middle/specialize/heap/pattern.h"

namespace msc::specialize {

class Budget;
class Inputs;

// The parts of one specialization that every join works with.
struct JoinContext {
  Trace& trace;
  Journal& journal;
  Aliases& aliases;
  Inputs& inputs;
  Budget& budget;
};

// Where the states parted, and what this join may do to reconcile them.
struct JoinOptions {
  std::uint32_t epoch;      // Objects born before it are the same in every state, unless its delta has them.
  std::size_t first_value;  // IR values numbered before it are in scope after the join.
  std::uint32_t loop_epoch = UINT32_MAX;  // Of the outermost rolled loop around them.

  // An object of these classes keeps its identity, in a Choice, if it is older or has several holders.
  std::set<AliasClass> no_merge;
  bool keeps_shapes = false;    // Never make shape () shape (1,), as Dialect::joins_unit_shapes does.
  bool keeps_lists = false;     // Never make a run-time list, if a Choice will do.
  bool stacks_tuples = false;   // Tuples of different lengths make a run-time one, and not a Choice.
  bool for_host = false;        // The leaves go to the host, so no IR value is in scope after.
  bool copies_written = false;  // Older objects that the specialization writes are copied, as fresh ones are.
  bool all_tensors = false;     // Even known data is a leaf.
};

class Joined {
 public:
  // What one state puts in one leaf. No value means that the state never reads the leaf. With `tags`, the value is
  // the tag of the state's own Choice, and tags[value] is its number among the joined alternatives.
  struct Source {
    std::optional<ValueId> value;
    std::vector<std::int64_t> tags;

    auto operator<=>(const Source&) const = default;
  };

  // The state's value for each leaf. Conversions go in the open region, which must see the state's values.
  ir::Values leaves(std::size_t state, ir::Builder& builder) const;
  // Whether leaves() would append anything.
  bool needs_operations(std::size_t state, const ir::Builder& builder) const;

  Pattern pattern;
  std::vector<std::vector<Source>> sources;  // By leaf, then by state.
  bool made_list = false;                    // Whether lists of known lengths became a run-time one.

  // With `for_host`: the tracked mutable objects that the caller gets, and whether it gets more as the items of a
  // run-time list. The caller may write to them, so their sharing must be exact.
  std::vector<const Object*> published;
  bool copies_items = false;
};

// Escapes where an object that is in every state has contents that cannot be joined.
Joined join(std::span<const State> states, const JoinContext& context, const JoinOptions& options);

// Runs `emit` with a closed region open again. Null stands for the region that is open.
void within(ir::Region* region, ir::Builder& builder, FunctionRef<void()> emit);

}  // namespace msc::specialize
