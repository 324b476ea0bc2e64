// Keeps a rolled loop's counters known, so that rolling does not turn the length of a list into a run-time number.
#pragma once

#include "middle/ops/builder.h"

namespace msc::specialize {

// The value of a Loop's result after `trips` trips, if it is an int that each trip sets to, or raises by, a constant,
// and the loop's test reads nothing but a carry that goes up by 1.
std::optional<std::int64_t> final_count(const ir::Builder& builder, const ir::Op& loop, std::size_t result,
                                        std::int64_t trips);

}  // namespace msc::specialize
