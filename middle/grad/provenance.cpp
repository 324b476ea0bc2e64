#include "middle/grad/provenance.h"

#include <map>
#include <unordered_map>

namespace msc::grad {
namespace {

// Copies of interned locations, which live as long as those do.
struct Copies {
  std::map<Provenance, ir::Location> by_provenance;
  std::unordered_map<const ir::Location*, Provenance> by_address;
};

Copies& copies() {
  static Copies instance;
  return instance;
}

const ir::Location* location_of(const Provenance& provenance) {
  if (!provenance.source) return nullptr;
  const auto [entry, added] = copies().by_provenance.try_emplace(provenance, *provenance.source);
  if (added) copies().by_address[&entry->second] = provenance;
  return &entry->second;
}

}  // namespace

Provenance provenance_of(const ir::Location* location) {
  const auto found = copies().by_address.find(location);
  return found == copies().by_address.end() ? Provenance{location} : found->second;
}

const ir::Location* differentiated(const ir::Location* location, std::size_t times) {
  const Provenance below = provenance_of(location);
  return location_of({below.source, below.order + times});
}

const ir::Location* reversed(const ir::Location* location) {
  const Provenance forward = provenance_of(location);
  return location_of({forward.source, forward.order, !forward.reversed});
}

}  // namespace msc::grad
