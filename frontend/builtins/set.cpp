#include "frontend/builtins/set.h"

namespace msc::builtins {
namespace {

constexpr std::size_t kNeighbours = 9;
constexpr std::size_t kLarge = 50'000;

}  // namespace

// The member's slot, or else the one that it should take.
std::size_t Set::probe(const Value& member, std::size_t hash) const {
  const std::size_t mask = table_.size() - 1;
  std::size_t vacated = kMany;
  for (std::size_t first = hash & mask, bits = hash;; bits >>= 5, first = (first * 5 + 1 + bits) & mask) {
    const std::size_t last = first + kNeighbours <= mask ? first + kNeighbours : first;
    for (std::size_t i = first; i <= last; ++i) {
      const Slot& slot = table_[i];
      if (!slot.used) return vacated != kMany ? vacated : i;
      if (!slot.member.is_bound()) {
        vacated = i;
      } else if (slot.hash == hash) {
        const bool equal = equals(Value(slot.member), member);
        if (mask != table_.size() - 1) raise("RuntimeError", "Set changed size during a comparison");
        if (equal) return i;
      }
    }
  }
}

void Set::insert(const Value& member, std::size_t hash) {
  Slot& slot = table_[probe(member, hash)];
  if (slot.member.is_bound()) return;
  ++size_;
  if (!slot.used) ++used_;
  slot = {member, hash, true};
  if (used_ * 5 >= (table_.size() - 1) * 3) resize(size_ > kLarge ? size_ * 2 : size_ * 4);
}

void Set::resize(std::size_t more_than) {
  std::size_t capacity = kSmallest;
  while (capacity <= more_than) capacity *= 2;
  for (Slot& slot : std::exchange(table_, std::vector<Slot>(capacity))) {
    if (slot.member.is_bound()) table_[probe(slot.member, slot.hash)] = slot;
  }
  used_ = size_;
}

Value Set::next_member(std::size_t& position) const {
  did_read();
  while (position < table_.size()) {
    if (const Value& member = table_[position++].member; member.is_bound()) return member;
  }
  return {};
}

std::vector<Value> Set::members() const {
  did_read();
  Contents contents;
  save(contents);
  return std::move(contents.fields);
}

bool Set::contains(const Value& member) const {
  did_read();
  return table_[probe(member, hash(member))].member.is_bound();
}

void Set::add(const Value& member) {
  if (staging && contains(member)) return;
  will_write();
  insert(member, hash(member));
}

void Set::add_all(const Set& other) {
  did_read();
  will_write();
  if ((used_ + other.size()) * 5 >= (table_.size() - 1) * 3) resize((size_ + other.size_) * 2);
  if (used_ == 0 && table_.size() == other.table_.size() && other.used_ == other.size_) {
    table_ = other.table_;
    used_ = size_ = other.size_;
    return;
  }
  for (const Slot& slot : std::vector(other.table_)) {
    if (slot.member.is_bound()) insert(slot.member, slot.hash);
  }
}

bool Set::erase(const Value& member) {
  did_read();
  const std::size_t position = probe(member, hash(member));
  if (!table_[position].member.is_bound()) return false;
  will_write();
  table_[position].member = Value();
  --size_;
  return true;
}

Value Set::pop() {
  if (size() == 0) return {};
  will_write();
  next_pop_ %= table_.size();
  while (!table_[next_pop_].member.is_bound()) next_pop_ = (next_pop_ + 1) % table_.size();
  --size_;
  return std::move(table_[next_pop_].member);
}

void Set::clear() {
  will_write();
  table_.assign(kSmallest, {});
  used_ = size_ = 0;
}

void Set::save(Contents& contents) const {
  for (const Slot& slot : table_) {
    if (slot.member.is_bound()) contents.fields.push_back(slot.member);
  }
}

void Set::load(Contents& contents) {
  table_.assign(kSmallest, {});
  used_ = size_ = 0;
  for (const Value& member : contents.fields) insert(member, hash(member));
}

}  // namespace msc::builtins
