// The points at which a program could tell a join's copy from the original: it writes to one, asks `is`, or hands both
// to its caller. Each check restarts with a refinement (heap/aliases.h), and escapes if there is nothing new to learn.
#include "middle/specialize/specializer.h"

namespace msc::specialize {

// A view must still share with its base when the host has them both.
void Specializer::check_published_views(std::span<const Object* const> published) {
  std::unordered_map<const Object*, bool> heirs;  // For each origin, whether it reaches the host through a view.
  for (const Object* object : published) {
    std::set<const Object*> origins;
    aliases.add_origins(*object, 0, origins);
    const bool is_view = std::ranges::any_of(origins, [&](const Object* each) { return copied_views_.contains(each); });
    for (const Object* origin : origins) {
      const auto [heir, is_first] = heirs.try_emplace(origin, is_view);
      if (is_first ? !is_view || !journal.is_host(*origin) : !is_view && !heir->second) continue;
      trace.require_exact_views();
      py::escape("it hands back an array that is a view only for some run-time shapes");
    }
  }
}

// The host may write to whatever it is handed, and then look at any other name of that.
void Specializer::check_identities(const Joined& joined) {
  const auto was_read_from_list = [&](const Object* object) {
    std::set<const Object*> origins;
    aliases.add_origins(*object, 0, origins);
    return has_identity(*object) &&
           std::ranges::any_of(origins, [&](const Object* each) { return read_items.contains(each); });
  };
  if ((joined.copies_items || std::ranges::any_of(joined.published, was_read_from_list)) && !policy.tracks_identities) {
    policy.tracks_identities = true;
    throw Restart{};
  }
  if (!copied_views_.empty()) check_published_views(joined.published);
  std::vector<const Object*> objects = joined.published;
  if (const Object* shared = aliases.find_shared(objects)) learn_from(aliases.refinement_for(*shared));
  std::erase_if(objects, [](const Object* object) { return !has_identity(*object); });
  const Object* shared = aliases.find_shared(objects);
  if (shared) learn_from(aliases.refinement_for(*shared));
  const auto is_untracked_copy = [&](const Object* object) {
    return was_read_from_list(object) && !(aliases.identities && Identities::covers(*object));
  };
  const auto is_item = [&](const Object* object) { return aliases.may_be_item(*object); };
  const auto holders = [&] { return std::ranges::count_if(objects, is_item) + (joined.copies_items ? 1 : 0); };
  const bool has_copies = joined.copies_items || std::ranges::any_of(objects, is_untracked_copy);
  if (shared || (has_copies && (stores_shared_items || holders() > 1)))
    py::escape("it hands back an object that may be shared, depending on run-time values");
}

void Specializer::give_up_identities() {
  if (!aliases.identities) return;
  policy.tracks_identities = false;
  throw Restart{};
}

void Specializer::check_aliases() {
  if (std::ranges::any_of(untraced,
                          [&](const AliasClass& alias_class) { return policy.written.contains(alias_class); }))
    throw Restart{};
  const std::optional<Aliases::Conflict> conflict = aliases.find_conflict();
  if (!conflict) return;
  learn_from(conflict->refinement);
  if (!copied_views_.empty()) trace.require_exact_views();
  throw py::Escape{"it writes to an object that may be shared, depending on run-time values", conflict->places};
}

// A copy is not the object that it stands for, so the program must not be able to ask.
void Specializer::note_identity(const Object& a, const Object& b) {
  if (!a.is_mutable() || a.kind() != b.kind()) return;
  policy.written.insert(AliasClass::of(a));
  const bool may_be_one = aliases.may_be_one(a, b);
  if (may_be_one) learn_from(aliases.refinement_for(a));
  // The library asks only to save a comparison of values.
  if (&a == &b || py::interpreter.frame->code->source->is_library) return;
  // What comes out of a run-time list is not linked to what went in.
  const auto was_stored = [&](const Object& object) {
    std::set<const Object*> origins;
    aliases.add_origins(object, 0, origins);
    return std::ranges::any_of(origins, [&](const Object* origin) { return aliases.is_frozen(*origin); });
  };
  if (may_be_one || (was_stored(a) && was_stored(b)))
    py::escape("whether two objects are one depends on run-time values");
}

void Specializer::learn_from(const NoMergeSets& refinement) {
  bool has_learnt = false;
  for (const auto& [site, classes] : refinement)
    for (const AliasClass& alias_class : classes)
      has_learnt = policy.no_merge[site].insert(alias_class).second || has_learnt;
  if (has_learnt) throw Restart{};
}

// A loop's head cannot keep objects apart if a join in its body has copied them.
std::set<AliasClass> Specializer::no_merge_at(const void* site) const {
  std::set<AliasClass> classes = no_merge_in_loop_;
  if (const auto found = policy.no_merge.find(site); found != policy.no_merge.end())
    classes.insert(found->second.begin(), found->second.end());
  return classes;
}

}  // namespace msc::specialize
