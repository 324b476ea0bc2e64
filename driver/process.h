// The process around a command: its stack and its signals.
#pragma once

#include "support/function_ref.h"

namespace msc::driver {

// Runs `body` on a stack deep enough for compiled recursion, and exits with its status. Ctrl-C sets the interrupt
// flag, and ends the process only if the flag is still set from an earlier one. A failed write is an error of that
// write, and a crash is reported as a bug: nothing ends in a signal.
[[noreturn]] void run_process(FunctionRef<int()> body);

}  // namespace msc::driver
