// Specializes a call again and again, until an attempt succeeds or there is nothing left to try.
#pragma once

#include <variant>

#include "middle/specialize/specializer.h"

namespace msc::specialize {

// What the attempts read before they escaped, and why they did.
struct Failure {
  Guard guard;
  py::Escape escape;
};

// On success `policy.taken` says which speculations the specialization took.
std::variant<Specialization, Failure> specialize(const Value& call, Policy& policy, Inputs::Options options);

// Gives up the first of the speculations that were taken. False if there was none.
bool back_off(Speculations& allowed, const Speculations& taken);

}  // namespace msc::specialize
