#include "backend/cpu/symbols.h"

#include <dlfcn.h>

#include "backend/runtime/abi.h"

// The compiler's support library converts float16 where the processor cannot. Only the addresses are used.
extern "C" void truncate_to_half() asm("__truncsfhf2");
extern "C" void extend_from_half() asm("__extendhfsf2");

namespace msc::cpu {

const void* find_symbol(const std::string& name) {
  if (const void* routine = runtime::find_routine(name)) return routine;
  if (name == "__truncsfhf2") return reinterpret_cast<const void*>(truncate_to_half);
  if (name == "__extendhfsf2") return reinterpret_cast<const void*>(extend_from_half);
  if (!name.starts_with("_ZGV")) return dlsym(RTLD_DEFAULT, name.c_str());
  static void* const vector_math = dlopen("libmvec.so.1", RTLD_LAZY | RTLD_LOCAL);
  return vector_math ? dlsym(vector_math, name.c_str()) : nullptr;
}

}  // namespace msc::cpu
