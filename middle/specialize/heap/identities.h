// Says at run time which of NumPy's arrays are one object, so that a list of run-time length can reach the host.
//
//   path = [x]
//   while c: x = step(x); path.append(x)        The list's items are rows of one tensor. Yet the caller must find that
//   return x, path                              path[0] is its own array, and that path[-1] is x.
//
// An array's identity is two ints: a serial number, for the place that makes it, and the trip on which it is made. A
// join carries them as it does any number, a list has a column for each, and the host makes one object for each pair.
// This costs a little on every trip, so it is turned on only for a function that hands back such a list.
#pragma once

#include <array>

#include "middle/specialize/heap/journal.h"

namespace msc::specialize {

using Identity = std::array<Value, 2>;

class Identities {
 public:
  explicit Identities(Journal& journal);

  // A view has none of its own.
  static bool covers(const Object& object) { return object.kind() == Kind::Array && has_identity(object); }

  Identity of(Object& array);
  void set(Object& copy, Identity identity);
  // The caller's arrays that have been asked about. The serial number of the first is -1, of the second -2, and so on.
  std::span<const Ref<Object>> hosts() const { return hosts_; }

  // Counts a trip of a rolled loop, in which the objects of this epoch and later ones are made.
  class Trip {
   public:
    Trip(Identities& identities, std::uint32_t epoch);
    Trip(const Trip&) = delete;
    Trip& operator=(const Trip&) = delete;
    ~Trip() { identities_.trips_.pop_back(); }

   private:
    Identities& identities_;
  };

 private:
  Journal& journal_;
  Ref<py::Cell> clock_;                                 // The trips of all loops so far. The journal carries it.
  std::vector<std::pair<std::uint32_t, Value>> trips_;  // The epoch and the clock of each that is running.
  std::unordered_map<const Object*, std::pair<Ref<Object>, Identity>> known_;
  std::vector<Ref<Object>> hosts_;
};

}  // namespace msc::specialize
