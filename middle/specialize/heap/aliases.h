// Finds out whether the copies that joins made have changed the program's meaning.
//
// A join merges two mutable objects into one new one, so the copy no longer shares with its original:
//
//   xs = a if c else b      xs is a new list, whose items are leaves
//   xs[0] = 1               a write to the copy,
//   print(a)                and then a use of what it may have been: a conflict
//
// Most programs never do that, so joins copy optimistically, and this class logs the copies, writes and uses. A
// conflict gives a refinement: the joins that must make a Choice instead. The specializer starts again with it.
#pragma once

#include <optional>
#include <set>

#include "middle/specialize/heap/identities.h"

namespace msc::specialize {

// The grain of a refinement. Objects are made anew in each attempt, so they are named by kind, dtype and rank.
struct AliasClass {
  static AliasClass of(const Object& object);

  py::Kind kind;
  DType dtype{};
  std::size_t rank = 0;

  auto operator<=>(const AliasClass&) const = default;
};

// For the site of each join, the classes of object that it may not merge.
using NoMergeSets = std::unordered_map<const void*, std::set<AliasClass>>;

class Aliases {
 public:
  using Time = std::uint64_t;

  struct Conflict {
    NoMergeSets refinement;
    std::vector<py::Place> places;  // Of the first such write.
  };

  explicit Aliases(Journal& journal) : journal_(journal) {}

  // `copy`, just made by the join at `site`, may be `source` at run time. `in_cycle` marks the head of a loop, where a
  // use that comes before a write in the text also follows it, on the next trip.
  void link(Object& copy, Object& source, const void* site, bool in_cycle);
  // From now on any write to the object is a conflict: it has a copy that is not linked, as in a run-time list.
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

  // Whether they may be one object at run time, though a join has copied one of them.
  bool may_be_one(const Object& a, const Object& b) const;
  // One of these new objects that may be another of them at run time, or one of the host's. Null if there is none.
  const Object* find_shared(std::span<const Object* const> objects) const;
  bool is_frozen(const Object& object) const {
    return is_tracked(object) && nodes_[index_.at(&object)].frozen != kNever;
  }
  // Whether it may be something that has gone into a run-time list, or come out of one.
  bool may_be_item(const Object& object) const;
  // What would stop the joins from copying this object, or any that is linked to it.
  NoMergeSets refinement_for(const Object& tracked) const;

  std::optional<Conflict> find_conflict() const;

  std::optional<Identities> identities;  // Where it has a value, it tells the host which copies of arrays are one.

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
