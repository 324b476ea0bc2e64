// The rule by which an import chooses between the library and the user's files.
#pragma once

#include <string_view>

namespace msc::py {

// No file on the search path replaces these, so that an installed MindSpore or NumPy there does no harm.
bool is_reserved_module(std::string_view name);

}  // namespace msc::py
