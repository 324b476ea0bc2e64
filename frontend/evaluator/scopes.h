// Which names a scope binds, and which of them the functions inside it share.
//
// Comprehensions and class bodies are scopes, but run in the frame of the function around them, so only a def, a
// lambda or a generator expression captures a variable.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"

namespace msc::py {

struct ScopeNames {
  using Set = std::set<std::string_view>;

  std::vector<std::string_view> locals;  // In order of first binding, so the parameters come first.
  Set globals;
  Set nonlocals;
  Set mentioned;  // By its own code, or left free by a comprehension or class in it.
  Set captured;   // Left free by the functions in it.
  Set exported;   // Bound by `:=` in a comprehension, for the scope around it.

  bool is_local(std::string_view name) const;
  Set free() const;  // What a function takes from the scopes around it.
};

// `scope` is a Function, Lambda, Class or any comprehension. Without `enter_functions`, the bodies of the functions
// in it are not read and `captured` is empty, which suits a class that no function or comprehension encloses.
ScopeNames find_names(const syntax::Node& scope, bool enter_functions = true);

// Whether evaluating `node` can suspend the function that it is in.
bool contains_yield(const syntax::Node& node);

}  // namespace msc::py
