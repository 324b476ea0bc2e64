// Where in the user's program an operation came from.
#pragma once

#include <string>

#include "middle/tensor/error.h"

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

}  // namespace msc::ir
