// Lets the specializer keep what is appended to a list apart from what the list held. See Inputs::tail_of.
#pragma once

#include <functional>

#include "frontend/objects/containers.h"

namespace msc::py {

// Gives the list that takes what is appended to this one, which may be itself. It is set while specializing.
inline std::function<List&(List&)> tail_of;

}  // namespace msc::py
