// How a session compiles and runs functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace msc::driver {

struct SessionOptions {
  std::string device;        // "cpu" or "cuda"; empty leaves it to the program.
  bool interpret = false;    // Use the reference executor, and generate no code.
  bool strict = false;       // A function that the program asks to compile may not run as host code.
  bool check_nan = false;    // Compiled code raises at the first NaN that it makes.
  bool host_driven = false;  // These two are as in backend/cuda/cuda.h.
  bool tf32 = false;
  std::string grad_mode;  // "auto" or "reverse"; empty is "auto".
  int threads = 0;        // 0 leaves it to the machine.
  std::optional<std::int64_t> tape_budget;
};

}  // namespace msc::driver
