// The syntax tree as text, for `msc dump-ir --stage=parse` and for tests.
#pragma once

#include <string>

#include "frontend/syntax/ast.h"

namespace msc::syntax {

// One line: (Binary + (Name x) (Integer 1)), with `_` for what is absent.
std::string to_sexpr(const Node& node);

// An outline with a line for each statement.
std::string to_text(const Tree& tree);
std::string to_json(const Tree& tree);
std::string to_dot(const Tree& tree);

}  // namespace msc::syntax
