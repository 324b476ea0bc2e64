// Python source to syntax tree.
#pragma once

#include <string>

#include "frontend/syntax/ast.h"

namespace msc::syntax {

struct SyntaxError {
  const Source* source;
  Span span;
  std::string message;
  bool is_indentation = false;
};

// Takes a file's bytes as they were saved. Throws SyntaxError.
const Tree& parse(std::string path, std::string bytes);

}  // namespace msc::syntax
