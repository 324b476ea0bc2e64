// Bounds the memory of a loop's tapes, without knowing its trip count.
//
// The loop runs and tapes until it ends or its tapes fill the budget, so a loop that fits pays nothing. The rest runs
// without tapes, in segments, and keeps only the carries at the start of each. Going backward, each segment is replayed
// with tapes and then reversed. Segments are small enough for the cache at first, and grow with the snapshots, so that
// memory beyond the budget grows as the square root of the trips.
#pragma once

#include "middle/grad/sweeps.h"

namespace msc::grad {

// A forward loop whose last carries and results are its trip count, the meter and `tapes` tapes.
struct TapedLoop {
  ir::OpId loop;
  std::size_t tapes;
};

// Whether running some of its trips again, with the prints left out, goes unnoticed.
bool can_replay(const ir::Module& module, const ir::Function& function, const ir::Op& loop);

void checkpoint(Sweeps& sweeps, const std::vector<TapedLoop>& loops, std::int64_t budget);

}  // namespace msc::grad
