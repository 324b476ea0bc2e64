#include "middle/specialize/cache/hidden_state.h"

#include "frontend/objects/classes.h"
#include "middle/specialize/transform/scope.h"

namespace msc::specialize {
namespace {

bool is_slot(const Object& object, py::Name attribute) {
  return object.kind() == Kind::Cell || (attribute != nullptr && py::Instance::has_kind(object.kind()));
}

// What a variable or an attribute holds, in these contents of its object.
Value slot_in(const Contents& contents, const Object& object, py::Name attribute) {
  if (object.kind() == Kind::Cell) return contents.fields[0];
  const int slot = static_cast<const py::Layout*>(contents.layout)->find(attribute);
  return slot < 0 ? Value() : contents.fields[slot];
}

// `functools` caches results, which a later call would only compute again.
bool is_memoizing() {
  const std::vector<py::Place> places = py::current_places();
  if (places.empty()) return false;
  const py::Place& innermost = places.front();
  return innermost.source->is_library && innermost.source->path.ends_with("functools.py") &&
         innermost.function->text().starts_with("__");
}

std::string description(const Object& object, py::Name attribute) {
  if (object.kind() == Kind::Cell) return "a Python variable";
  if (object.kind() == Kind::Array) return "a NumPy array";
  if (is_slot(object, attribute)) return fmt::format("the attribute '{}'", attribute->text());
  return "a Python container";
}

}  // namespace

// A transformation's region always runs.
std::size_t HiddenState::control_depth() { return py::staging->depth() - TransformScope::open().size(); }

void HiddenState::read(Object& object, py::Name attribute) {
  if (!object.is_mutable() || as_tensor(&object) || py::interpreter.reads_to_store) return;
  const Value value = is_slot(object, attribute) ? slot_in(object.contents(), object, attribute) : Value();
  const auto [last, is_first] = last_read_.try_emplace({&object, attribute}, value);
  if (is_first || !std::exchange(last->second, value).identical(value))
    reads_.push_back({&object, attribute, value, py::current_places()});
}

void HiddenState::write(Object& object) {
  if (is_memoizing()) return;
  const auto [write, is_first] = writes_.try_emplace(&object);
  if (is_first) write->second = {object.contents(), py::current_places()};
  if (control_depth() > outer_depth_) write->second.is_conditional = true;
}

bool HiddenState::is_passed_on(const Read& read) const {
  const auto write = writes_.find(read.object.get());
  if (write == writes_.end()) return false;
  const Contents& before = write->second.before;
  const Contents now = read.object->contents();
  if (!is_slot(*read.object, read.attribute)) return !std::ranges::equal(before.fields, now.fields, same_atom);
  const Value old = slot_in(before, *read.object, read.attribute);
  // A read after a write that may not have run sees the old value too.
  return (write->second.is_conditional || same_atom(read.value, old)) &&
         !same_atom(old, slot_in(now, *read.object, read.attribute));
}

std::optional<py::Escape> HiddenState::find() const {
  const auto read = std::ranges::find_if(reads_, [&](const Read& each) { return is_passed_on(each); });
  if (read == reads_.end()) return std::nullopt;
  const bool is_variable = read->object->kind() == Kind::Cell;  // The evaluator does not note where it loads one.
  return py::Escape{fmt::format("it reads {} that it also changes, and exported code keeps only tensors from call to "
                                "call: keep the value in {}",
                                description(*read->object, read->attribute),
                                tracing::in_plain_dialect() ? "an array" : "a Parameter"),
                    is_variable ? writes_.at(read->object.get()).places : read->places};
}

}  // namespace msc::specialize
