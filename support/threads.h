// The process's one thread pool. Workers start at the first parallel work, and spin briefly before they sleep, so
// a run of short kernels pays no system call.
#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace msc {

// The caller's included. By default, the CPUs that the affinity mask and the cgroup's quota allow.
int thread_count();
void set_thread_count(int count);

// Runs each of `count` tasks once, and returns when all are done. Tasks must not throw. Called from within a
// task, it runs them serially.
void parallel_for(std::int64_t count, FunctionRef<void(std::int64_t)> task);

}  // namespace msc
