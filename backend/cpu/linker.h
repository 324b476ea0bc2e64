// Loads object code into this process.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/function_ref.h"

namespace msc::cpu {

class LoadedCode {
 public:
  // `resolve` gives the address of what the objects refer to and do not define.
  LoadedCode(const std::vector<std::string>& objects, FunctionRef<const void*(const std::string&)> resolve);
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;
  ~LoadedCode();

  const void* address_of(const std::string& name) const { return symbols_.at(name); }

 private:
  std::byte* memory_;
  std::size_t bytes_ = 0;
  std::unordered_map<std::string, const void*> symbols_;
};

}  // namespace msc::cpu
