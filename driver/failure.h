// How a command ends badly, and what the user is then told.
#pragma once

#include <string>

#include "frontend/syntax/diagnostic.h"

namespace msc::driver {

inline constexpr int kSuccess = 0;
inline constexpr int kFailed = 1;  // The program, or a test.
inline constexpr int kUsage = 2;
inline constexpr int kInternalError = 70;
inline constexpr int kInterrupted = 130;
inline constexpr int kPipeClosed = 141;

// With no message, it ends msc quietly.
struct Failure {
  int status;
  syntax::Diagnostic diagnostic;
};

inline Failure usage_error(std::string message, std::string file = {}) {
  return {kUsage, {{std::move(file)}, std::move(message)}};
}

// Call it in a catch block. Explains any exception on stderr, and gives the exit status.
int report_current_exception();

// One line on stderr that is no error.
void note(const std::string& message);

}  // namespace msc::driver
