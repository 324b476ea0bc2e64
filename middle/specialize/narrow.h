// Where joins keep mutable objects apart, a variable that is rebound in an inner loop gains one more alternative on
// every trip of the outer one, and so has no fixed point. Tensors that nothing else refers to need not be told apart.
#pragma once

#include "middle/specialize/join.h"

namespace msc::specialize {

// In each Choice that the state has written, makes one alternative of the fresh, unshared tensors of one type.
void narrow_choices(State& state, const Joining& joining, const void* site);

}  // namespace msc::specialize
