// Saves each object before it is first written after a mark, so that the heap can go back there.
#pragma once

#include <unordered_map>

#include "middle/specialize/values/values.h"

namespace msc::specialize {

struct Snapshot {
  Ref<Object> object;
  Contents contents;
};

// A state of the heap, told by how it differs from the live one.
using HeapDelta = std::vector<Snapshot>;

HeapDelta combine(HeapDelta below, HeapDelta above);

class Journal {
 public:
  // Marks nest. An object is fresh to one if it was born after it.
  struct Mark {
    std::uint32_t epoch;
    std::uint32_t outer_epoch;
    std::size_t size;
  };

  Journal();   // Arms the heap's barriers.
  ~Journal();  // Undoes everything.
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  const Mark& start() const { return start_; }
  Mark mark();
  HeapDelta written_since(const Mark& mark) const;  // The older objects, as they are now.
  HeapDelta as_at(const Mark& mark) const;          // The same objects, as they were.
  void undo(const Mark& mark);                      // Leaves fresh objects as they are, and the mark in force.
  void release(const Mark& mark);                   // Keeps the writes, and ends the mark.

  void apply(const HeapDelta& delta);
  void save(Object& object);
  std::uint32_t birth(const Object& object) const;
  bool is_host(const Object& object) const { return birth(object) < start_.epoch; }

  // Makes both barriers fire at every access to the object.
  void watch(Object& object);

 private:
  struct Entry {
    Snapshot before;
    std::uint32_t saved;
  };
  struct Watched {
    Ref<Object> object;
    std::uint32_t born;
    std::uint32_t saved;
  };

  std::uint32_t& saved(Object& object);

  std::vector<Entry> entries_;
  std::unordered_map<const Object*, Watched> watched_;
  Mark start_;
};

}  // namespace msc::specialize
