// An undo log for the Python heap, which lets the specializer run any code and then take it back.
//
// Time is counted in epochs, and each mark begins one. An object records the epoch of its birth and that of its last
// save, so the write barrier is one comparison, and an object is saved once after a mark however often it is written.
//
//   mark m; xs.append(1); xs.append(2); ys = []     One entry, with the old contents of xs. ys is fresh.
//   written_since(m) is {xs: [1, 2]}                What an arm hands to the join.
//   undo(m)                                         xs is as it was, for the next arm.
#pragma once

#include <unordered_map>

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// What an object held at some time.
struct Snapshot {
  Ref<Object> object;
  Contents contents;
};

// A state of the heap, told by how it differs from the live one.
using HeapDelta = std::vector<Snapshot>;

// The state that `below` and then `above` lead to.
HeapDelta combine(HeapDelta below, HeapDelta above);

class Journal {
 public:
  // Marks nest. An object is "fresh" to a mark if it was born after it, and otherwise "older".
  struct Mark {
    std::uint32_t epoch;
    std::uint32_t outer_epoch;
    std::size_t size;  // Of the log.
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

  void apply(const HeapDelta& delta);  // Journaled, like any other write.
  void save(Object& object);           // The write barrier's slow path.
  std::uint32_t birth(const Object& object) const;
  // Whether the object belongs to the caller, and so existed before the specialization began.
  bool is_host(const Object& object) const { return birth(object) < start_.epoch; }

  // Makes both barriers fire at every access to the object, by zeroing its epochs. The true ones are kept here.
  void watch(Object& object);

 private:
  struct Entry {
    Snapshot before;
    std::uint32_t saved;  // The epoch of the save before this one.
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
