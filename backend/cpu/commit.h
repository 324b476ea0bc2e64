// Finds the point in a program after which it can no longer fail, so that its host may donate Parameters to update
// in place. See middle/ir/donation.h.
#pragma once

#include <optional>

#include "middle/plan/plan.h"

namespace msc::cpu {

// The operation of the function's body before which to borrow, if anything from there on could write in place.
std::optional<ir::OpId> commit_point(const ir::Function& function, plan::FunctionPlan& plan);

}  // namespace msc::cpu
