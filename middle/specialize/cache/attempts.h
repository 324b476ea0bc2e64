// Specializes a call again and again, until an attempt succeeds or there is nothing left to try. An attempt that
// restarts has taught the policy something. One that escapes is followed by one with a speculation fewer, since that
// may be what left the needed value to run time.
#pragma once

#include <variant>

#include "middle/specialize/specializer.h"

namespace msc::specialize {

// What the first attempt read before it escaped, and why the call cannot be compiled.
struct Failure {
  Guard guard;
  py::Escape escape;
};

// On success `policy.taken` says which speculations the specialization took.
std::variant<Specialization, Failure> specialize(const Value& call, Policy& policy, Inputs::Options options);

// Gives up the first of the speculations that were taken. False if there was none. The last resort is to specialize on
// the elements of arrays of labels, and with that the others are allowed again.
bool back_off(Speculations& allowed, const Speculations& taken);

}  // namespace msc::specialize
