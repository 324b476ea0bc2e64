// The seed of reverse mode is the gradient that it starts from at an output. A program gives its seeds as one value,
// `sens`, whose structure need only resemble that of the outputs.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// The outputs that can have a gradient, flat, each with the part of `sens` that belongs to it, or with ones for None.
// A seed has the type of its output.
struct Seeded {
  std::vector<Value> outputs;
  std::vector<Value> seeds;
};
Seeded seed_outputs(const Value& outputs, const Value& sens);

}  // namespace msc::specialize
