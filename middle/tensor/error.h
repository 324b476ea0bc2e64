// A fault of the user's program that an operation finds, while it is typed or while it runs.
#pragma once

#include <string>

namespace msc::ir {

struct Location;

struct OpError {
  std::string type;  // The Python exception: "ValueError", "IndexError", "KeyboardInterrupt".
  std::string message;
  const Location* location = nullptr;
};

}  // namespace msc::ir
