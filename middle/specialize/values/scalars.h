// A join keeps the type of each Python number, so `total = 0; while ...: total += x` leaves a Choice between an int and
// a tensor. A transformation's region and an exported function need one type for each result.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// The tree of tuples, lists and dicts, with each Choice among scalars converted to the widest of their types.
Value unify_scalars(const Value& tree);

}  // namespace msc::specialize
