// `msc build`: compiled functions as a C library that needs neither msc, LLVM nor Python. docs/export.md describes it.
#pragma once

#include <string>
#include <vector>

#include "middle/ir/ir.h"
#include "support/isa.h"

namespace msc::exported {

// A module that is fused, and bufferized for Target::Cpu. It becomes the C function LIBRARY_NAME.
struct Function {
  std::string name;
  ir::Module module;
  std::vector<std::string> result_names;
};

struct Library {
  std::string name;  // A C identifier.
  Isa isa;
  std::vector<std::string> argument_names;
  // The positions of the arguments that are written in place. Each function gives their new values after its results.
  std::vector<std::size_t> written;
  std::vector<Function> functions;
  // The initial values of the tensors that calls update. They are the last arguments and results of each function.
  std::vector<ir::Tensor> state;
};

// Each throws OpError for what cannot be exported, and the second for a linker that is missing or fails.
std::string static_archive(const Library& library);
std::string shared_object(const Library& library, const std::string& soname);

std::string c_header(const Library& library);

}  // namespace msc::exported
