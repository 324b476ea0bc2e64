// Finds the pattern of several states. docs/architecture.md has the table of what joins with what.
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
  std::uint32_t epoch;      // Objects born before it are the same in every state, unless an delta has them.
  std::size_t first_value;  // IR values numbered before it are in scope after the join.
  std::uint32_t loop_epoch = UINT32_MAX;  // Of the outermost rolled loop around them.

  // Never stand a copy in for an object of these classes that is older, or has several holders.
  std::set<AliasClass> no_merge;
  bool keeps_shapes = false;    // Never make shape () shape (1,), as MindSpore's graphs do.
  bool keeps_lists = false;     // Never make a run-time list, if a Choice will do.
  bool stacks_tuples = false;   // Tuples of different lengths make a run-time one, and not a Choice.
  bool for_host = false;        // The leaves go to the host, so no IR value is in scope after.
  bool copies_written = false;  // Older objects that the specialization writes are copied, as fresh ones are.
  bool all_tensors = false;     // Even known data is a leaf.
};

class Joined {
 public:
  // A leaf in one state. If it has `tags`, it is a Choice's tag, to be renumbered.
  struct Source {
    std::optional<ValueId> value;
    std::vector<std::int64_t> tags;

    auto operator<=>(const Source&) const = default;
  };

  // Appends what is needed to the open region, which must see the state's values.
  ir::Values leaves(std::size_t state, ir::Builder& builder) const;
  bool needs_operations(std::size_t state, const ir::Builder& builder) const;

  Pattern pattern;
  std::vector<std::vector<Source>> sources;  // By leaf, then by state.
  bool made_list = false;                    // Whether lists of known lengths became a run-time one.

  // For the host, which may go on to write to them: the new mutable objects, and whether run-time lists hold more.
  std::vector<const Object*> published;
  bool copies_items = false;
};

// Escapes where an object that is in every state has contents that cannot be joined.
Joined join(std::span<const State> states, const JoinContext& context, const JoinOptions& options);

// Runs `emit` with a closed region open again. Null stands for the region that is open.
void within(ir::Region* region, ir::Builder& builder, FunctionRef<void()> emit);

}  // namespace msc::specialize
