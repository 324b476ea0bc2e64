// An array of entries in insertion order, and an open-addressed table of positions in it.
#include <bit>

#include "frontend/objects/natives.h"
#include "support/scoped_value.h"

namespace msc::py {
namespace {

constexpr std::int32_t kAbsent = -1;
constexpr std::size_t kLargestScanned = 8;

// An int is its own hash, so its bits are mixed before they pick a slot.
std::size_t home_of(std::size_t hash, std::size_t slots) {
  return (hash * 0x9e3779b97f4a7c15U) >> (std::countl_zero(slots) + 1);
}

bool holds(const Dict::Entry& entry, const Value& key, std::size_t hash) {
  if (entry.hash != hash || !entry.key.is_bound()) return false;
  return entry.key.identical(key) || equals(Value(entry.key), key);
}

}  // namespace

Dict::Dict() : Object(Kind::Dict, types.dict) {}

// Comparing keys can run code that changes this dict, so each step checks its bounds afresh.
std::int32_t Dict::probe(const Value& key, std::size_t hash) const {
  if (!hashed_) rehash();
  const auto if_live = [&](std::size_t entry) {
    return entry < entries_.size() && entries_[entry].key.is_bound() ? static_cast<std::int32_t>(entry) : kAbsent;
  };
  if (table_.empty()) {
    for (std::size_t entry = 0; entry < entries_.size(); ++entry) {
      if (holds(entries_[entry], key, hash)) return if_live(entry);
    }
    return kAbsent;
  }
  for (std::size_t slot = home_of(hash, table_.size()); slot < table_.size() && table_[slot] != kAbsent;
       slot = (slot + 1) & (table_.size() - 1)) {
    const auto entry = static_cast<std::size_t>(table_[slot]);
    if (holds(entries_[entry], key, hash)) return if_live(entry);
  }
  return kAbsent;
}

void Dict::link(std::size_t entry) const {
  std::size_t slot = home_of(entries_[entry].hash, table_.size());
  while (table_[slot] != kAbsent) slot = (slot + 1) & (table_.size() - 1);
  table_[slot] = static_cast<std::int32_t>(entry);
}

void Dict::rebuild(std::size_t capacity) const {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.key.is_bound(); });
  table_.clear();
  if (capacity <= kLargestScanned) return;
  table_.assign(std::bit_ceil(capacity * 3), kAbsent);
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) link(entry);
}

void Dict::rehash() const {
  for (std::size_t entry = 0; entry < entries_.size(); ++entry) entries_[entry].hash = hash(Value(entries_[entry].key));
  hashed_ = true;
  rebuild(size_);
}

const Value* Dict::find(const Value& key) const {
  did_read();
  const std::int32_t entry = probe(key, hash(key));
  return entry == kAbsent ? nullptr : &entries_[static_cast<std::size_t>(entry)].value;
}

void Dict::set(Value key, Value value) {
  {
    const ScopedValue storing(interpreter.reads_to_store, true);
    did_read();
  }
  const std::size_t key_hash = hash(key);
  if (mirrored_) set_own_attribute(*mirrored_, intern(text_of(key)), value);
  const std::int32_t entry = probe(key, key_hash);
  will_write();
  if (entry != kAbsent) {
    entries_[static_cast<std::size_t>(entry)].value = std::move(value);
    return;
  }
  if (entries_.size() >= (table_.empty() ? kLargestScanned : table_.size() / 2)) rebuild(size_ + 1);
  entries_.push_back({std::move(key), std::move(value), key_hash});
  ++size_;
  if (!table_.empty()) link(entries_.size() - 1);
}

Value Dict::erase(const Value& key) {
  did_read();
  const std::int32_t position = probe(key, hash(key));
  if (position == kAbsent) return {};
  will_write();
  Entry& entry = entries_[static_cast<std::size_t>(position)];
  const Value old_key = std::move(entry.key);
  Value old_value = std::move(entry.value);
  // Compacting keeps popping from either end cheap.
  if (--size_ < entries_.size() / 4) rebuild(size_);
  if (mirrored_) set_own_attribute(*mirrored_, intern(text_of(old_key)), {});
  return old_value;
}

void Dict::clear() {
  will_write();
  const std::vector<Entry> old = std::exchange(entries_, {});
  table_.clear();
  size_ = 0;
  if (!mirrored_) return;
  for (const Entry& entry : old) {
    if (entry.key.is_bound()) set_own_attribute(*mirrored_, intern(text_of(entry.key)), {});
  }
}

void Dict::save(Contents& contents) const {
  contents.fields.reserve(2 * size_);
  for (const Entry& entry : entries_) {
    if (!entry.key.is_bound()) continue;
    contents.fields.push_back(entry.key);
    contents.fields.push_back(entry.value);
  }
}

void Dict::load(Contents& contents) {
  size_ = contents.fields.size() / 2;
  entries_.resize(size_);
  for (std::size_t i = 0; i < size_; ++i) {
    entries_[i] = {std::move(contents.fields[2 * i]), std::move(contents.fields[2 * i + 1]), 0};
  }
  table_.clear();
  hashed_ = false;
}

}  // namespace msc::py
