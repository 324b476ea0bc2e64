// Object files for a library, as opposed to code for this process. All are for host_isa().
#pragma once

#include <string>
#include <vector>

#include "backend/runtime/program.h"

namespace msc::cpu {

struct Objects {
  std::vector<std::string> objects;
  std::string entry;  // The symbol of a runtime::CompiledFunction.
  runtime::Image image;
};

// Every symbol that they define begins with the prefix.
Objects compile_objects(const ir::Module& module, const std::string& prefix);

// From LLVM IR that may refer to `@data`, a constant that is aligned to 64.
std::string compile_with_data(const std::string& text, std::string_view data);

std::string make_archive(const std::vector<std::string>& objects);

}  // namespace msc::cpu
