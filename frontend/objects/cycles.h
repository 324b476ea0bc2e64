// Frees objects that only refer to one another, which counting references cannot.
#pragma once

#include "frontend/objects/heap.h"

namespace msc::py {

// Gives how many objects were unreachable. Does nothing while a function is specialized.
std::size_t collect_cycles();

// Runs an instance's __del__, or closes a generator. What that raises is only reported.
void finalize(Object& object) noexcept;

// Finalizes what is still alive when the program ends.
void finalize_all();

inline bool collects_automatically = true;

// The count of live objects at which consider_collecting() next runs.
inline std::size_t next_consideration = 0;
void consider_collecting();

// Call it where finalizers may run, on paths that any program which makes cycles takes often.
inline void poll_collector() {
  if (live_objects > next_consideration) [[unlikely]]
    consider_collecting();
}

}  // namespace msc::py
