// A borrowed callable, for callbacks that do not outlive the call they are passed to.
#pragma once

#include <type_traits>
#include <utility>

namespace msc {

template <class Signature>
class FunctionRef;

template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class F>
    requires(!std::is_same_v<std::remove_cvref_t<F>, FunctionRef> && std::is_invocable_r_v<Result, const F&, Args...>)
  FunctionRef(const F& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), invoke_([](const void* self, Args... args) -> Result {
          return (*static_cast<const F*>(self))(std::forward<Args>(args)...);
        }) {}

  Result operator()(Args... args) const { return invoke_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Args...);
};

}  // namespace msc
