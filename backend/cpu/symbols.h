// The functions that compiled code may call: the runtime's routines, and those of libc, libm and libmvec.
#pragma once

#include <string>

namespace msc::cpu {

const void* find_symbol(const std::string& name);  // Null if this machine lacks it.

}  // namespace msc::cpu
