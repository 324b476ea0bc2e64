// The Python modules inside the executable, parsed when msc is built and used in place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/syntax/ast.h"

namespace msc::embed {

struct Entry {
  const syntax::Tree* tree;
  bool is_package;  // Its file is an __init__.py.
};

// Adds the modules of an archive that msc_embed_python has linked in.
void mount(const char* archive);

std::optional<Entry> find(std::string_view dotted_name);

std::vector<std::string_view> module_names();

}  // namespace msc::embed
