// A hash table whose newest entries can be dropped in constant time each. Private to this layer.
#pragma once

#include <cstdint>
#include <vector>

namespace msc::ir {

template <class Item>
class ScopedTable {
 public:
  void push(std::size_t hash, const Item& item) {
    entries_.push_back({item, hash});
    if (entries_.size() <= heads_.size()) return link(entries_.size());
    heads_.assign(2 * heads_.size(), 0);
    for (std::size_t number = 1; number <= entries_.size(); ++number) link(number);
  }

  template <class Matches>
  const Item* find(std::size_t hash, Matches matches) const {
    for (std::uint32_t number = heads_[bucket(hash)]; number != 0; number = entries_[number - 1].older) {
      const Entry& entry = entries_[number - 1];
      if (entry.hash == hash && matches(entry.item)) return &entry.item;
    }
    return nullptr;
  }

  template <class IsStale>
  void pop_while(IsStale is_stale) {
    for (; !entries_.empty() && is_stale(entries_.back().item); entries_.pop_back())
      heads_[bucket(entries_.back().hash)] = entries_.back().older;
  }

 private:
  // Entries are numbered from 1, and each bucket's chain runs from its newest to 0.
  struct Entry {
    Item item;
    std::size_t hash;
    std::uint32_t older;
  };

  std::size_t bucket(std::size_t hash) const { return hash & (heads_.size() - 1); }

  void link(std::size_t number) {
    Entry& entry = entries_[number - 1];
    entry.older = heads_[bucket(entry.hash)];
    heads_[bucket(entry.hash)] = number;
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> heads_ = std::vector<std::uint32_t>(64);
};

}  // namespace msc::ir
