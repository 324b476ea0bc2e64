// Where objects live: blocks of a few sizes, cut from chunks that can be walked.
#pragma once

#include "frontend/objects/value.h"
#include "support/function_ref.h"

namespace msc::py {

// Visits every live object but the rare one too large for a block. `visit` must not make or destroy any.
void for_each_object(FunctionRef<void(Object&)> visit);

inline std::size_t live_objects = 0;

}  // namespace msc::py
