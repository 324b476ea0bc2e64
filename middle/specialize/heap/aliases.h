// A join copies mutable objects that may be one and the same at run time. That is sound until one of them is written
// and another is then used. This class notes the copies and their uses, and finds such a pair at the end.
#pragma once

#include <optional>
#include <set>

#include "middle/specialize/heap/journal.h"

namespace msc::specialize {

// Objects of different classes are seldom joined, so a write to one need not make joins careful with the other.
struct AliasClass {
  static AliasClass of(const Object& object);

  py::Kind kind;
  DType dtype{};
  std::size_t rank = 0;

  auto operator<=>(const AliasClass&) const = default;
};

// The classes that each join must keep apart by identity.
using NoMergeSets = std::unordered_map<const void*, std::set<AliasClass>>;

class Aliases {
 public:
  using Time = std::uint64_t;

  struct Conflict {
    NoMergeSets refinement;
    std::vector<py::Place> places;  // Of the first such write.
  };

  explicit Aliases(Journal& journal) : journal_(journal) {}

  // `copy`, just made at `site`, may stand for `source`. In a cycle, a use that comes before a write also follows it.
  void link(Object& copy, Object& source, const void* site, bool in_cycle);
  // The object has an alias that no write can reach, from now on.
  void freeze(Object& object);
  bool is_tracked(const Object& object) const { return object.born == 0 && index_.contains(&object); }

  void note_use(const Object& object);
  void note_write(const Object& object);

  // The code since `start` may run again, and then uses once more what it found there from before `epoch`.
  Time now() const { return events_.size(); }
  void repeat_since(Time start, std::uint32_t epoch);

  // The copies made since the mark belong to code that was thrown away.
  std::size_t mark() const { return nodes_.size(); }
  void discard_since(std::size_t mark);

  // Adds the object and what it may stand for. What is older than `epoch` stands only for itself.
  void add_origins(const Object& object, std::uint32_t epoch, std::set<const Object*>& origins) const;

  // Whether a join's copy makes them differ here and not at run time. Of one object: whether it is such a copy.
  bool may_be_one(const Object& a, const Object& b) const;
  // One of these new objects that may be another of them at run time, or one of the host's. Null if there is none.
  const Object* find_shared(std::span<const Object* const> objects) const;
  bool is_frozen(const Object& object) const {
    return is_tracked(object) && nodes_[index_.at(&object)].frozen != kNever;
  }
  NoMergeSets refinement_for(const Object& tracked) const;

  std::optional<Conflict> find_conflict() const;

 private:
  static constexpr Time kNever = ~Time{0};

  struct Node {
    const Object* object;
    AliasClass alias_class;
    bool is_host;
    const void* site = nullptr;
    bool in_cycle = false;
    Time made = 0;  // Of a copy.
    Time frozen = kNever;
    Time last_use = 0;
    std::vector<Time> writes;
    std::vector<py::Place> places;
    std::vector<std::size_t> sources;
    std::vector<std::size_t> copies;
  };

  std::size_t track(Object& object);
  Time tick(std::size_t node);
  void add_refinement(std::size_t first, std::vector<bool>& covered, NoMergeSets& refinement) const;
  bool is_in_conflict(std::size_t written) const;

  Journal& journal_;
  std::vector<Node> nodes_;
  std::unordered_map<const Object*, std::size_t> index_;
  std::vector<std::size_t> events_;  // The node that was used, copied or frozen at each time.
};

}  // namespace msc::specialize
