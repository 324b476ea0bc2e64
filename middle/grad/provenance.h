// Which derivative an operation computes. It travels with the operation's location, and so survives every pass.
#pragma once

#include <cstddef>

#include "middle/ir/location.h"

namespace msc::grad {

struct Provenance {
  const ir::Location* source = nullptr;
  std::size_t order = 0;
  bool reversed = false;  // Of a loop: whether it visits the trips of the user's loop from the last to the first.

  auto operator<=>(const Provenance&) const = default;
};

Provenance provenance_of(const ir::Location* location);

// Locations that read the same, for the operations that differentiate this one, and for a loop that reverses it.
const ir::Location* differentiated(const ir::Location* location, std::size_t times = 1);
const ir::Location* reversed(const ir::Location* location);

}  // namespace msc::grad
