// Buffer donation. An array that a call overwrites, such as a weight in an optimizer's step, gives up its storage to
// the program. The program then holds the only reference, and can update it in place.
#pragma once

#include "middle/ir/donation.h"
#include "middle/specialize/cache/effects.h"

namespace msc::specialize {

// Runs the program as `run_program` does. If it takes the donation, the donated arrays then hold their results.
std::vector<ir::Tensor> run_with_donations(ir::Program& program, std::span<ir::Tensor> arguments, EffectHost& host,
                                           const Pattern& result, std::span<Object* const> registers);

}  // namespace msc::specialize
