// Finds the point in a program after which it can no longer fail, so that its host may donate Parameters to update
// in place. See middle/ir/donation.h.
#pragma once

#include <optional>

#include "middle/fuse/kernel.h"

namespace msc::cpu {

// The operation of the function's body before which to ask for the donation, if anything from there on could write in
// place.
std::optional<ir::OpId> commit_point(const ir::Function& function, ir::Sizes& sizes);

}  // namespace msc::cpu
