// A run-time number that came from `mutable`. Unlike one that merely varies, it is an input of a gradient.
#pragma once

#include "middle/specialize/trace/data.h"

namespace msc::specialize {

class MutableNumber final : public tracing::Unknown {
 public:
  using Unknown::Unknown;
};

}  // namespace msc::specialize
