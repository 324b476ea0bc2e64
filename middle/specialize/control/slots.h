// Where joins keep tensors apart by identity, a loop that makes tensors would carry more alternatives after every trip.
// So each trip ends by moving its tensors into slots, which count as older than the loop: the k-th variable takes the
// k-th slot, or that of an earlier variable which holds the same tensor. There are only so many ways to do that.
#pragma once

#include <map>

#include "middle/specialize/control/paths.h"
#include "middle/specialize/heap/join.h"

namespace msc::specialize {

class Slots {
 public:
  explicit Slots(const Scope& loop) : birth_(loop.mark.outer_epoch) {}

  // Rewrites the state at the end of a trip, for each alias_class that the options keeps apart.
  void gather(State& state, const JoinOptions& options);

 private:
  class Gathering;

  std::uint32_t birth_;
  std::map<std::pair<const ir::Type*, std::size_t>, Ref<Array>> by_holder_;
  std::set<const Object*> all_;
};

}  // namespace msc::specialize
