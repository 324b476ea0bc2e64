// The report of `--profile`: the time of compiled code by the user's source line.
#pragma once

namespace msc::driver {

// Stops the profiler, and prints on stderr.
void report_profile();

}  // namespace msc::driver
