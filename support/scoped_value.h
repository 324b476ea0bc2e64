// Gives a variable another value until the end of a scope.
#pragma once

#include <type_traits>
#include <utility>

namespace msc {

template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, std::type_identity_t<T> value)
      : variable_(variable), old_(std::exchange(variable, std::move(value))) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = std::move(old_); }

 private:
  T& variable_;
  T old_;
};

}  // namespace msc
