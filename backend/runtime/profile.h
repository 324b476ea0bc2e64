// A sampling profiler. Code that is compiled while it runs stores a mark before each operation, and a thread reads the
// mark some thousands of times a second, so the cost is one store however short the operation is.
#pragma once

#include <cstdint>
#include <vector>

#include "middle/ir/location.h"

namespace msc::runtime {

struct Share {
  const ir::Location* location;
  double amount;
};

void start_profiler();
bool is_profiling();

// Makes the mark of an operation whose time is divided among these places, in proportion.
std::int64_t add_profile_mark(std::vector<Share> shares);

// The mark of what is running, or 0 outside compiled code.
std::int64_t* profile_position();

// The seconds that were spent at each place. One may occur several times.
std::vector<Share> stop_profiler();

}  // namespace msc::runtime
