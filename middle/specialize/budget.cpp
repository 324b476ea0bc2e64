#include "middle/specialize/budget.h"

#include "frontend/python/staging.h"

namespace msc::specialize {

void Budget::charge_join(std::size_t nodes) {
  spent_ += nodes;
  if (is_spent()) py::escape("its paths leave objects in too many different states");
}

void Budget::charge_restart() {}

void Budget::note_size(std::size_t ops) { size_ = std::max(size_, ops); }

bool Budget::is_spent() const { return false; }

}  // namespace msc::specialize
