// Lends a program the storage of the arrays that it writes, so that an optimizer's step runs in place.
#pragma once

#include "middle/ir/donation.h"
#include "middle/specialize/cache/effects.h"

namespace msc::specialize {

// Runs the program as `run_program` does. The arrays that it borrowed then hold their results from the pattern.
std::vector<ir::Tensor> run_with_donations(ir::Program& program, std::span<ir::Tensor> arguments, EffectHost& host,
                                           const Pattern& result, std::span<Object* const> registers);

}  // namespace msc::specialize
