// The process's one thread pool. Workers start at the first parallel work, and spin briefly before they sleep, so
// a run of short kernels pays no system call.
#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace msc {

// The number of threads that run tasks, the caller included. By default it is the number of CPUs that the affinity
// mask and the cgroup's quota allow.
int thread_count();
void set_thread_count(int count);

// Runs each of `count` tasks once, and returns when all are done. Called from within a task, it runs them serially.
// Tasks must not throw. The floating-point error flags that they raise are raised in the caller, as if it had run them.
void parallel_for(std::int64_t count, FunctionRef<void(std::int64_t)> task);

}  // namespace msc
