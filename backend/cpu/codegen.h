// Turns LLVM IR into object code for this machine's instruction set, or finds it in the cache.
#pragma once

#include <string>
#include <vector>

#include "backend/cpu/code.h"

namespace msc::cpu {

// ELF objects that together define the functions. Several threads make them.
std::vector<std::string> generate_objects(const std::vector<const Definition*>& functions);

}  // namespace msc::cpu
