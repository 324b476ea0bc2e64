// Lets vmap batch a function that advances a counter, as dropout advances that of its generator.
//
// A loop over the lanes would hand each lane the counter as the one before left it. Where a lane only adds to the
// counter, and what it adds does not depend on the counter, those values are known before any lane runs:
//
//   {%x, %c: %d = add %c, 1; %mask = random_bits %d, ...; yield %y, %d}     a lane, with its counter last
//   {%x, %c: %d = add %c, 1; yield %d}                                      its counting slice
//
// Mapping the slice from 0 gives each lane's step, and the running sums of the steps give where each lane starts.
#pragma once

#include <optional>

#include "middle/ir/ir.h"

namespace msc::specialize {

// Of a region of the current trace whose last `counters` arguments and yields are those. It has the same arguments, and
// yields the counters alone. Nothing if the lane does more with them than that.
std::optional<ir::Region> counting_slice(const ir::Region& lane, std::size_t counters);

}  // namespace msc::specialize
