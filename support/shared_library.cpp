#include "support/shared_library.h"

#include <dlfcn.h>
#include <link.h>

namespace msc {

SharedLibrary::SharedLibrary(const std::vector<std::string>& candidates, bool is_global) {
  for (const std::string& name : candidates) {
    handle_ = dlopen(name.c_str(), RTLD_LAZY | (is_global ? RTLD_GLOBAL : RTLD_LOCAL));
    if (handle_) return;
    error_ = dlerror();
  }
}

SharedLibrary SharedLibrary::executable() {
  SharedLibrary library;
  library.handle_ = dlopen(nullptr, RTLD_LAZY);
  return library;
}

std::string SharedLibrary::path() const {
  const link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return map->l_name;
}

void* SharedLibrary::address_of(const char* name) const { return handle_ ? dlsym(handle_, name) : nullptr; }

}  // namespace msc
