// Where in the user's program an operation came from, and the error that an operation can raise.
#pragma once

#include <string>

namespace msc::ir {

// Interned, and lives until exit. Library frames are left out. Null means unknown.
struct Location {
  std::string file;
  std::string function;
  int line;
  int column;
  int length;  // Of the excerpt to underline, in characters.
  const Location* caller;

  static const Location* intern(const Location& location);
};

// A fault of the user's program found by an operation, while it is typed or while it runs.
struct OpError {
  std::string type;  // The Python exception: "ValueError", "IndexError", "KeyboardInterrupt".
  std::string message;
  const Location* location = nullptr;
};

}  // namespace msc::ir
