// The Python modules of this folder, parsed when msc is built and used in place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"

namespace msc::library {

struct Entry {
  const syntax::Tree* tree;
  bool is_package;  // Its file is an __init__.py.
};

std::optional<Entry> find(std::string_view dotted_name);

// In sorted order.
std::vector<std::string_view> module_names();

}  // namespace msc::library
