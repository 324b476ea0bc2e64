// A run-time int that often passes 64 bits, such as a factorial, and that is mostly wanted as a float. It has that
// float too. The operation that overflows is no effect, so it goes unless the program needs the int itself.
#pragma once

#include "middle/specialize/trace/data.h"

namespace msc::tracing {

class WideInt final : public Unknown {
 public:
  WideInt(DataRef exact, DataRef real) : Unknown(std::move(exact)), real(std::move(real)) {}

  static const WideInt* in(const py::Value& value) { return dynamic_cast<const WideInt*>(value.as<Unknown>()); }

  const DataRef real;
};

}  // namespace msc::tracing
