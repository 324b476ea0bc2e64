#include "middle/sparsity/values.h"

#include <algorithm>
#include <utility>

namespace msc::sparsity {

using ir::Tensor;

Elements::Elements(ir::Shape shape, SetId set) : sets_(Tensor::uninitialized(ir::DType::U32, shape)) {
  std::fill_n(sets_.mutable_data<SetId>(), sets_.count(), set);
}

SetId Elements::operator[](std::int64_t place) const {
  const auto written = writes_.find(place);
  return written == writes_.end() ? sets_.data<SetId>()[place] : written->second;
}

void Elements::set(std::int64_t place, SetId set) {
  constexpr std::int64_t kElementsForAWrite = 256;
  constexpr std::int64_t kMostWrites = 1024;
  if (sets_.is_shared() && std::ssize(writes_) < std::min(sets_.count() / kElementsForAWrite, kMostWrites)) {
    writes_[place] = set;
    return;
  }
  flush();
  sets_.mutable_data<SetId>()[place] = set;
}

void Elements::flush() {
  for (const auto& [place, set] : writes_) sets_.mutable_data<SetId>()[place] = set;
  writes_.clear();
}

const Tensor& Elements::tensor() {
  flush();
  return sets_;
}

void Elements::settle() {
  if (sets_ && !sets_.is_shared()) flush();
}

bool Elements::join(const Elements& other, IndexSets& sets) {
  std::vector<PlacedSet> grown;
  const auto join_at = [&](std::int64_t place) {
    const SetId before = (*this)[place];
    const SetId after = sets.unite(before, other[place]);
    if (after != before && sets.canonical(after) != sets.canonical(before)) grown.push_back({place, after});
  };
  if (sets_.storage() == other.sets_.storage()) {
    for (const auto* writes : {&std::as_const(writes_), &other.writes_})
      for (const auto& write : *writes) join_at(write.first);
  } else {
    for (std::int64_t place = 0, count = sets_.count(); place < count; ++place) join_at(place);
  }
  for (const PlacedSet& each : grown) set(each.place, each.set);
  return !grown.empty();
}

Elements zeros_of(const Tensor& tensor) {
  static_assert(kZero == 0 && kEmpty == 1);
  if (is_complex(tensor.dtype())) return {tensor.shape(), kEmpty};
  return Elements(tensor.cast(ir::DType::Bool).cast(ir::DType::U32));
}

void Domain::demand(Sources sources) const {
  const Sources missing = sources & ~(knowledge.values | kConstants);
  if (missing == 0 || (missing & kUnknowable) != 0) throw Undecidable{};
  throw Knowledge{knowledge.values | missing, knowledge.zeros};
}

void Domain::wish_for_values(Sources sources) const {
  const Sources missing = sources & ~(knowledge.values | kConstants);
  if (missing != 0 && (missing & (parameters.differentiated | kUnknowable)) == 0) demand(missing);
}

void Domain::wish_for_zeros(Sources sources) const {
  const Sources known = knowledge.values | knowledge.zeros;
  if (const Sources missing = sources & parameters.matrices & ~parameters.differentiated & ~known)
    throw Knowledge{knowledge.values, knowledge.zeros | missing};
}

Elements& Domain::elements_of(Value& value) const {
  if (value.elements) return value.elements;
  const bool has_zeros = value.known && (value.sources & parameters.differentiated) == 0;
  return value.elements = has_zeros ? zeros_of(value.known) : Elements(value.shape, kEmpty);
}

bool Domain::join(Value& value, Value other, Sources control) {
  if (other.is_undef) return false;
  if (value.is_undef) {
    value = std::move(other);
    return true;
  }
  if (value.top != other.top || !std::ranges::equal(value.shape, other.shape)) demand(control);
  const Sources sources = std::exchange(value.sources, value.sources | other.sources);
  if (value.known && value.known.same_bits(other.known)) return value.sources != sources;
  value.sources |= control;
  bool has_changed = value.sources != sources || value.known || (other.is_tracked && !value.is_tracked);
  if (value.elements || value.known || other.is_tracked)
    has_changed = elements_of(value).join(elements_of(other), sets) || has_changed;
  value.known = {};
  value.is_tracked = value.is_tracked || other.is_tracked;
  return has_changed;
}

}  // namespace msc::sparsity
