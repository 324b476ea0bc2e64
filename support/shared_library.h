// A library that is opened at run time, so that msc neither links it nor pays for it at start-up. It stays open until
// the process ends.
#pragma once

#include <string>
#include <vector>

namespace msc {

class SharedLibrary {
 public:
  // Opens the first of these sonames or paths that loads. `is_global` lets libraries opened later bind to its symbols.
  explicit SharedLibrary(const std::vector<std::string>& candidates, bool is_global = false);

  // The executable, with the libraries that it started with.
  static SharedLibrary executable();

  explicit operator bool() const { return handle_ != nullptr; }
  const std::string& error() const { return error_; }  // Why the last candidate did not load.
  std::string path() const;

  // Null if there is no such symbol, or if no library was opened.
  template <class T = void>
  T* find(const char* name) const {
    return reinterpret_cast<T*>(address_of(name));
  }

 private:
  SharedLibrary() = default;
  void* address_of(const char* name) const;

  void* handle_ = nullptr;
  std::string error_;
};

}  // namespace msc
