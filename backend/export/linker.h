// Runs a linker, which needs no C compiler and no development package.
#pragma once

#include <string>
#include <vector>

namespace msc::exported {

// A shared library that exports only `symbols`. Throws OpError.
std::string link_shared(const std::vector<std::string>& objects, const std::vector<std::string>& symbols,
                        const std::string& soname);

}  // namespace msc::exported
