#include "middle/specialize/heap/aliases.h"

#include <tuple>

namespace msc::specialize {

AliasClass AliasClass::of(const Object& object) {
  const DataRef data = object.kind() == Kind::Array ? object.contents().fields[0].as<Data>() : nullptr;
  return data ? AliasClass{object.kind(), data->dtype(), data->rank()} : AliasClass{object.kind()};
}

std::size_t Aliases::track(Object& object) {
  const auto [entry, is_new] = index_.try_emplace(&object, nodes_.size());
  if (is_new) {
    nodes_.push_back({&object, AliasClass::of(object), journal_.is_host(object)});
    journal_.watch(object);
  }
  return entry->second;
}

Aliases::Time Aliases::tick(std::size_t node) {
  events_.push_back(node);
  return now();
}

void Aliases::link(Object& copy, Object& source, const void* site, bool in_cycle) {
  const std::size_t from = track(source);
  const std::size_t to = track(copy);
  nodes_[from].copies.push_back(to);
  Node& node = nodes_[to];
  node.sources.push_back(from);
  node.site = site;
  node.in_cycle = in_cycle;
  node.made = tick(from);
}

void Aliases::freeze(Object& object) {
  const std::size_t index = track(object);
  nodes_[index].frozen = std::min(nodes_[index].frozen, tick(index));
}

void Aliases::note_use(const Object& object) {
  if (const auto found = index_.find(&object); found != index_.end())
    nodes_[found->second].last_use = tick(found->second);
}

void Aliases::note_write(const Object& object) {
  const auto found = index_.find(&object);
  if (found == index_.end()) return;
  Node& node = nodes_[found->second];
  if (node.writes.empty()) node.places = py::current_places();
  node.writes.push_back(node.last_use = tick(found->second));
}

void Aliases::repeat_since(Time start, std::uint32_t epoch) {
  const Time end = now();
  for (Time time = start; time < end; ++time) {
    const std::size_t index = events_[time];
    if (Node& node = nodes_[index]; node.last_use <= end && journal_.birth(*node.object) < epoch)
      node.last_use = tick(index);
  }
}

void Aliases::discard_since(std::size_t mark) {
  for (Node& node : std::span(nodes_).subspan(mark)) {
    if (node.made == 0) continue;
    node.writes.clear();
    node.last_use = 0;
  }
}

void Aliases::add_origins(const Object& object, std::uint32_t epoch, std::set<const Object*>& origins) const {
  for (std::vector<const Object*> pending{&object}; !pending.empty();) {
    const Object& next = *pending.back();
    pending.pop_back();
    if (!origins.insert(&next).second || !is_tracked(next) || journal_.birth(next) < epoch) continue;
    for (const std::size_t source : nodes_[index_.at(&next)].sources) pending.push_back(nodes_[source].object);
  }
}

bool Aliases::may_be_one(const Object& a, const Object& b) const {
  if (!is_tracked(a) || !is_tracked(b)) return false;
  if (!nodes_[index_.at(&a)].site && !nodes_[index_.at(&b)].site) return false;
  std::set<const Object*> of_a, of_b;
  add_origins(a, 0, of_a);
  add_origins(b, 0, of_b);
  return std::ranges::any_of(of_a, [&](const Object* origin) { return of_b.contains(origin); });
}

bool Aliases::may_be_item(const Object& object) const {
  return is_frozen(object) || std::ranges::any_of(nodes_, [&](const Node& node) {
           return node.frozen != kNever && may_be_one(object, *node.object);
         });
}

const Object* Aliases::find_shared(std::span<const Object* const> objects) const {
  std::unordered_map<const Object*, const Object*> heirs;
  for (const Object* object : objects) {
    if (!is_tracked(*object) || (identities && Identities::covers(*object))) continue;
    std::set<const Object*> origins;
    add_origins(*object, 0, origins);
    // To keep a loop's or a recursion's tensors apart would cost a branch on each trip.
    const auto repeats = [&](const Object* origin) { return nodes_[index_.at(origin)].in_cycle || is_frozen(*origin); };
    if (!has_identity(*object) && std::ranges::any_of(origins, repeats)) continue;
    for (const Object* origin : origins)
      if (journal_.is_host(*origin) || heirs.try_emplace(origin, object).first->second != object) return object;
  }
  return nullptr;
}

// It covers all that is linked to the node, since finding the joins one by one would take a restart for each.
void Aliases::add_refinement(std::size_t first, std::vector<bool>& covered, NoMergeSets& refinement) const {
  for (std::vector<std::size_t> pending{first}; !pending.empty();) {
    const std::size_t next = pending.back();
    pending.pop_back();
    if (covered[next]) continue;
    covered[next] = true;
    const Node& node = nodes_[next];
    for (const std::size_t source : node.sources)
      if (node.site) refinement[node.site].insert({node.alias_class, nodes_[source].alias_class});
    extend(pending, node.sources);
    extend(pending, node.copies);
  }
}

NoMergeSets Aliases::refinement_for(const Object& tracked) const {
  NoMergeSets refinement;
  std::vector<bool> covered(nodes_.size());
  add_refinement(index_.at(&tracked), covered, refinement);
  return refinement;
}

std::optional<Aliases::Conflict> Aliases::find_conflict() const {
  std::optional<Conflict> conflict;
  std::vector<bool> covered(nodes_.size());
  for (std::size_t written = 0; written < nodes_.size(); ++written) {
    if (covered[written] || nodes_[written].writes.empty() || !is_in_conflict(written)) continue;
    if (!conflict) conflict = {{}, nodes_[written].places};
    add_refinement(written, covered, conflict->refinement);
  }
  return conflict;
}

// The written object may be any of its ancestors, and so any descendant of those or of itself.
bool Aliases::is_in_conflict(std::size_t written) const {
  const Node& origin = nodes_[written];
  if (origin.writes.back() > origin.frozen) return true;

  struct Visit {
    std::size_t node;
    Time since;  // Writes after this do not reach the node.
    bool goes_up;
    bool in_cycle;
  };
  std::vector<Visit> pending;
  // A node that was reached going down may still lead somewhere new going up.
  std::set<std::tuple<std::size_t, Time, bool, bool>> seen;
  for (const std::size_t copy : origin.copies) pending.push_back({copy, nodes_[copy].made, false, false});
  for (const std::size_t source : origin.sources) pending.push_back({source, origin.made, true, origin.in_cycle});

  while (!pending.empty()) {
    const Visit visit = pending.back();
    pending.pop_back();
    const auto write = std::ranges::upper_bound(origin.writes, visit.since);
    if (write == origin.writes.end() || visit.node == written) continue;
    if (!seen.emplace(visit.node, *write, visit.goes_up, visit.in_cycle).second) continue;
    const Node& node = nodes_[visit.node];
    const bool in_cycle = visit.in_cycle || node.in_cycle;
    // A copy at the head of a loop comes round again only while that loop runs, which is while it is in use.
    const bool is_used_after = node.last_use > *write || (visit.in_cycle && node.last_use > visit.since);
    if (is_used_after || (node.is_host && visit.goes_up) || origin.writes.back() > node.frozen) return true;
    for (const std::size_t copy : node.copies) pending.push_back({copy, visit.since, false, visit.in_cycle});
    if (visit.goes_up)
      for (const std::size_t source : node.sources) pending.push_back({source, visit.since, true, in_cycle});
  }
  return false;
}

}  // namespace msc::specialize
