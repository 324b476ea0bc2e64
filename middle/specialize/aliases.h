// A join copies mutable objects that may be one and the same at run time. That is sound until one of them is written
// and another is then used. This class notes the copies and their uses, and finds such a pair at the end.
#pragma once

#include <optional>

#include "middle/specialize/journal.h"

namespace msc::specialize {

class Aliases {
 public:
  struct Conflict {
    std::vector<const void*> sites;  // The joins that would have to keep their objects apart.
    std::vector<py::Place> places;   // Of the write.
  };

  explicit Aliases(Journal& journal) : journal_(journal) {}

  // `copy`, just made at `site`, may stand for `source`. In a cycle, a use that comes before a write also follows it.
  void link(Object& copy, Object& source, const void* site, bool in_cycle);
  // The object has an alias that no write can reach, from now on.
  void freeze(Object& object);
  bool is_tracked(const Object& object) const { return object.born == 0 && index_.contains(&object); }

  void note_use(const Object& object);
  void note_write(const Object& object);

  // The copies made since the mark belong to code that was thrown away.
  std::size_t mark() const { return nodes_.size(); }
  void discard_since(std::size_t mark);

  std::optional<Conflict> find_conflict() const;

 private:
  using Time = std::uint64_t;
  static constexpr Time kNever = ~Time{0};

  struct Node {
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
  std::optional<Conflict> conflict_of(std::size_t written) const;

  Journal& journal_;
  std::vector<Node> nodes_;
  std::unordered_map<const Object*, std::size_t> index_;
  Time now_ = 0;
};

}  // namespace msc::specialize
