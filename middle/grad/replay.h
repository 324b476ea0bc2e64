// Bounds the memory of a loop's tapes without knowing its trip count, by the method known as checkpointing. It takes a
// taped loop and its backward loop, and replaces each by loops over segments of trips:
//
//   %tape = loop {test c; B; push}    %tape, %state = loop {test c and bytes < budget; B; push}
//                                     %snapshots = loop {test unfinished; push %state; loop {a segment of B}}
//   loop {pop; backward B}            loop {
//                                       %t = if a snapshot is left {pop it; loop {its segment of B; push}} else %tape
//                                       loop {pop %t; backward B}
//                                     }
//
// A loop that fits the budget pays nothing. A snapshot is the carries at the start of a segment. Segments are small
// enough for the cache at first, and grow with the snapshots, so that memory beyond the budget grows as the square root
// of the trips.
#pragma once

#include "middle/grad/sweeps.h"

namespace msc::grad {

// A forward loop whose last carries and results are its trip count, the count of bytes pushed, and `tapes` tapes.
struct TapedLoop {
  ir::OpId loop;
  std::size_t tapes;
};

// Whether running some of its trips again, with the prints left out, goes unnoticed.
bool can_replay(const ir::Module& module, const ir::Function& function, const ir::Op& loop);

void replay_in_segments(Sweeps& sweeps, const std::vector<TapedLoop>& loops, std::int64_t budget);

}  // namespace msc::grad
