#include "middle/grad/provenance.h"

#include <map>
#include <unordered_map>

namespace msc::grad {
namespace {

// Copies of interned locations, which live as long as those do.
std::map<Provenance, ir::Location> copies;
std::unordered_map<const ir::Location*, Provenance> provenances;  // Of each copy.

const ir::Location* location_of(const Provenance& provenance) {
  if (!provenance.source) return nullptr;
  const auto [entry, added] = copies.try_emplace(provenance, *provenance.source);
  if (added) provenances[&entry->second] = provenance;
  return &entry->second;
}

}  // namespace

Provenance provenance_of(const ir::Location* location) {
  const auto found = provenances.find(location);
  return found == provenances.end() ? Provenance{location} : found->second;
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
