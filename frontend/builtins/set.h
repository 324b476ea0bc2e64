// The table behind set and frozenset. It probes and grows as CPython's does, so a set of numbers
// iterates, and prints, in the order that Python programs expect.
#pragma once

#include "frontend/builtins/natives.h"

namespace msc::builtins {

class Set : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Set; }
  Set() : Object(Kind::Set, types.set), table_(kSmallest) {}

  std::size_t size() const {
    did_read();
    return size_;
  }
  std::vector<Value> members() const;
  bool contains(const Value& member) const;

  void add(const Value& member);
  void add_all(const Set& other);
  bool erase(const Value& member);
  Value pop();  // Unbound if the set is empty.
  void clear();

  // The first member at or after `position`, which then moves past it. Unbound if there is none.
  Value next_member(std::size_t& position) const;

  Ref<Object> blank() const override { return make<Set>(); }

 private:
  static constexpr std::size_t kSmallest = 8;

  struct Slot {
    Value member;
    std::size_t hash = 0;
    bool used = false;  // Stays set when the member is erased, so that probes go on past it.
  };

  std::size_t probe(const Value& member, std::size_t hash) const;
  void insert(const Value& member, std::size_t hash);
  void resize(std::size_t more_than);
  void save(Contents& contents) const override;
  void load(Contents& contents) override;

  std::vector<Slot> table_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  std::size_t next_pop_ = 0;
};

}  // namespace msc::builtins
