#include "middle/specialize/aliases.h"

#include <unordered_set>

namespace msc::specialize {

std::size_t Aliases::track(Object& object) {
  const auto [entry, is_new] = index_.try_emplace(&object, nodes_.size());
  if (is_new) {
    nodes_.push_back({.is_host = journal_.is_host(object)});
    journal_.watch(object);
  }
  return entry->second;
}

void Aliases::link(Object& copy, Object& source, const void* site, bool in_cycle) {
  const std::size_t from = track(source);
  const std::size_t to = track(copy);
  nodes_[from].copies.push_back(to);
  Node& node = nodes_[to];
  node.sources.push_back(from);
  node.site = site;
  node.in_cycle = in_cycle;
  node.made = ++now_;
}

void Aliases::freeze(Object& object) {
  Node& node = nodes_[track(object)];
  node.frozen = std::min(node.frozen, ++now_);
}

void Aliases::note_use(const Object& object) {
  if (const auto found = index_.find(&object); found != index_.end()) nodes_[found->second].last_use = ++now_;
}

void Aliases::note_write(const Object& object) {
  const auto found = index_.find(&object);
  if (found == index_.end()) return;
  Node& node = nodes_[found->second];
  if (node.writes.empty()) node.places = py::current_places();
  node.writes.push_back(node.last_use = ++now_);
}

void Aliases::discard_since(std::size_t mark) {
  for (Node& node : std::span(nodes_).subspan(mark)) {
    if (node.made == 0) continue;
    node.writes.clear();
    node.last_use = 0;
  }
}

std::optional<Aliases::Conflict> Aliases::find_conflict() const {
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].writes.empty()) continue;
    if (std::optional<Conflict> conflict = conflict_of(node)) return conflict;
  }
  return std::nullopt;
}

// The written object may be any of its ancestors, and so any descendant of those or of itself.
std::optional<Aliases::Conflict> Aliases::conflict_of(std::size_t written) const {
  const Node& origin = nodes_[written];
  if (origin.writes.back() > origin.frozen) return Conflict{{}, origin.places};

  struct Visit {
    std::size_t node;
    Time since;  // Writes after this do not reach the node.
    bool goes_up;
    bool in_cycle;
  };
  std::vector<Visit> pending;
  std::unordered_set<std::size_t> seen{written};
  std::vector<const void*> sites{origin.site};
  for (const std::size_t copy : origin.copies) pending.push_back({copy, nodes_[copy].made, false, false});
  for (const std::size_t source : origin.sources) pending.push_back({source, origin.made, true, origin.in_cycle});

  while (!pending.empty()) {
    const Visit visit = pending.back();
    pending.pop_back();
    const auto write = std::ranges::upper_bound(origin.writes, visit.since);
    if (write == origin.writes.end() || !seen.insert(visit.node).second) continue;
    const Node& node = nodes_[visit.node];
    sites.push_back(node.site);
    const bool in_cycle = visit.in_cycle || node.in_cycle;
    // A copy at the head of a loop comes round again only while that loop runs, which is while it is in use.
    const bool is_used_after = node.last_use > *write || (visit.in_cycle && node.last_use > visit.since);
    if (is_used_after || (node.is_host && visit.goes_up) || origin.writes.back() > node.frozen)
      return Conflict{std::move(sites), origin.places};
    for (const std::size_t copy : node.copies) pending.push_back({copy, visit.since, false, visit.in_cycle});
    if (visit.goes_up)
      for (const std::size_t source : node.sources) pending.push_back({source, visit.since, true, in_cycle});
  }
  return std::nullopt;
}

}  // namespace msc::specialize
