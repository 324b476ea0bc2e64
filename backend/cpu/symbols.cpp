#include "backend/cpu/symbols.h"

#include "backend/runtime/abi.h"
#include "support/shared_library.h"

// The compiler's support library converts float16 where the processor cannot. Only the addresses are used.
extern "C" void truncate_to_half() asm("__truncsfhf2");
extern "C" void extend_from_half() asm("__extendhfsf2");

namespace msc::cpu {

const void* find_symbol(const std::string& name) {
  if (const void* routine = runtime::find_routine(name)) return routine;
  if (name == "__truncsfhf2") return reinterpret_cast<const void*>(truncate_to_half);
  if (name == "__extendhfsf2") return reinterpret_cast<const void*>(extend_from_half);
  static const SharedLibrary c_library = SharedLibrary::executable();
  if (!name.starts_with("_ZGV")) return c_library.find(name.c_str());
  static const SharedLibrary vector_math({"libmvec.so.1"});
  return vector_math.find(name.c_str());
}

}  // namespace msc::cpu
