// Makes a loop's fixed point finite when the identity of its tensors matters, so that joins may not merge them.
//
//   while c: a, b = a + 1, a        Each trip makes a new tensor, so the Choice for `b` would grow for ever.
//
// At the back edge, each new tensor is renamed to one of a fixed set of slots, which count as older than the loop. The
// k-th variable takes the k-th slot, or the slot of an earlier variable that holds the same tensor. There are only so
// many such assignments, so the Choices stop growing, and two variables share a slot exactly when they shared a tensor.
#pragma once

#include <map>

#include "middle/specialize/control/paths.h"
#include "middle/specialize/heap/join.h"

namespace msc::specialize {

class Slots {
 public:
  explicit Slots(const Scope& loop) : birth_(loop.mark.outer_epoch) {}

  // Rewrites the state at the end of a trip, for each class of tensor that may not be merged.
  void gather(State& state, const JoinOptions& options);

 private:
  class Gathering;

  std::uint32_t birth_;
  std::map<std::pair<const ir::Type*, std::size_t>, Ref<Array>> by_holder_;
  std::set<const Object*> all_;
};

}  // namespace msc::specialize
