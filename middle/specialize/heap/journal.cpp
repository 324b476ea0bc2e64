#include "middle/specialize/heap/journal.h"

namespace msc::specialize {

HeapDelta combine(HeapDelta below, HeapDelta above) {
  if (above.empty()) return below;
  std::unordered_map<const Object*, std::size_t> positions;
  for (std::size_t i = 0; i < below.size(); ++i) positions[below[i].object.get()] = i;
  for (Snapshot& written : above) {
    const auto found = positions.find(written.object.get());
    (found == positions.end() ? below.emplace_back() : below[found->second]) = std::move(written);
  }
  return below;
}

Journal::Journal() : start_(mark()) { py::interpreter.clock.start = start_.epoch; }

Journal::~Journal() {
  undo(start_);
  for (const auto& [key, watched] : watched_) {
    watched.object->born = watched.born;
    watched.object->saved = watched.saved;
  }
  py::interpreter.clock = {};
}

Journal::Mark Journal::mark() {
  static std::uint32_t epochs = 0;
  const std::uint32_t outer = std::exchange(py::interpreter.clock.epoch, ++epochs);
  return {epochs, outer, entries_.size()};
}

HeapDelta Journal::written_since(const Mark& mark) const {
  HeapDelta delta;
  for (const Entry& entry : std::span(entries_).subspan(mark.size)) {
    // This picks each older object once, by its first entry since the mark.
    if (entry.saved < mark.epoch) delta.push_back({entry.before.object, entry.before.object->contents()});
  }
  return delta;
}

HeapDelta Journal::as_at(const Mark& mark) const {
  HeapDelta delta;
  for (const Entry& entry : std::span(entries_).subspan(mark.size))
    if (entry.saved < mark.epoch) delta.push_back(entry.before);
  return delta;
}

void Journal::undo(const Mark& mark) {
  for (; entries_.size() > mark.size; entries_.pop_back()) {
    Entry& entry = entries_.back();
    if (entry.saved >= mark.epoch) continue;
    entry.before.object->restore(std::move(entry.before.contents));
    saved(*entry.before.object) = entry.saved;
  }
  py::interpreter.clock.epoch = mark.epoch;
}

void Journal::release(const Mark& mark) {
  // An object that was already saved or born under the outer mark needs no second entry to get back there.
  const auto is_redundant = [&](const Entry& entry) { return entry.saved >= mark.outer_epoch; };
  const auto first = entries_.begin() + static_cast<std::ptrdiff_t>(mark.size);
  entries_.erase(std::remove_if(first, entries_.end(), is_redundant), entries_.end());
  py::interpreter.clock.epoch = mark.outer_epoch;
}

void Journal::apply(const HeapDelta& delta) {
  for (const auto& [object, contents] : delta) {
    save(*object);
    object->restore(contents);
  }
}

void Journal::save(Object& object) {
  std::uint32_t& epoch = saved(object);
  if (epoch >= py::interpreter.clock.epoch) return;
  entries_.push_back({{&object, object.contents()}, std::exchange(epoch, py::interpreter.clock.epoch)});
}

std::uint32_t Journal::birth(const Object& object) const {
  if (object.born != 0) return object.born;
  const auto found = watched_.find(&object);
  return found == watched_.end() ? 0 : found->second.born;
}

std::uint32_t& Journal::saved(Object& object) {
  const auto found = object.saved == 0 ? watched_.find(&object) : watched_.end();
  return found == watched_.end() ? object.saved : found->second.saved;
}

void Journal::watch(Object& object) {
  watched_.try_emplace(&object, Watched{&object, object.born, object.saved});
  object.born = 0;
  object.saved = 0;
}

}  // namespace msc::specialize
