// The syntax tree as text, for `msc dump-ir --stage=parse`.
#pragma once

#include <string>

#include "frontend/syntax/ast.h"

namespace msc::syntax {

// S-expressions with a line for each statement, as in (Binary + (Name x) (Integer 1)). `_` is what is absent.
std::string to_text(const Tree& tree);
std::string to_json(const Tree& tree);
std::string to_dot(const Tree& tree);

}  // namespace msc::syntax
