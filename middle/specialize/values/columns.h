// Many items of one form, held as a structure of arrays: a tree shaped like one item, with a Column at each leaf, whose
// tensor's axis 0 runs over the items. This is what lets a list of run-time length be a few IR values.
//
//   [(1, x), (2, y), (3, z)]        (Column int64[3], Column float32[3, ...])
#pragma once

#include <functional>

#include "middle/specialize/heap/identities.h"

namespace msc::specialize {

// The form that all the items have.
struct Element {
  enum class Kind : std::uint8_t {
    Number,  // With a shape, lists of numbers of those lengths.
    Array,
    Option,  // One of a few things that have an identity or no parts: a string, None, a layer.
    Record,  // A tuple, a list, a dict or an instance.
    // Scalars, or NumPy's arrays of one shape, of several types. Its tree has a column of tags, and one for each type.
    // Those of float64 are one and the same, and have the value of every real item.
    Either,
  };

  Kind kind;
  py::Class* cls;
  DType dtype = DType::I64;
  std::vector<std::int64_t> shape;
  std::vector<Value> options;  // Or a dict's keys.
  std::vector<Element> parts;
  Ref<Object> blank;
  const void* layout = nullptr;
};

// Its class is that of the items. Options are held as their positions.
class Column : public py::WithFields<Column, Object, 2> {
 public:
  explicit Column(py::Class* cls = nullptr, const DataRef& data = {}, Value options = {});
  bool is_mutable() const override { return false; }

  DataRef data() const { return fields_[0].as<Data>(); }
  const py::Tuple* options() const { return fields_[1].as<py::Tuple>(); }
  bool holds_tensors() const { return cls()->is_subclass_of(tracing::array_class()); }
  Value with(const DataRef& data) const { return py::make<Column>(cls(), data, fields_[1]); }
};

Column* as_column(const Value& tree);

// Gives an object's contents in some state of the heap.
using Reader = std::function<Contents(Object&)>;

// A tuple of run-time length is a run-time list of this class.
inline py::Class* run_time_tuple = nullptr;

inline bool has_run_time_length(const py::Class* cls) {
  return cls && (cls == py::run_time_list || cls == run_time_tuple);
}
inline bool is_run_time_list(const Contents& contents) { return has_run_time_length(contents.cls); }

// The Element of an item or of a tree. Nothing if it cannot be held in columns.
std::optional<Element> describe(const Value& value, const Reader& read);
// Widens the first to cover the second, if it can.
bool widen(Element& a, const Element& b);

// The tree for some items, any of which may be a tree of a narrower element.
Value tree_of(const Element& element, std::span<const Value> items, const Reader& read);
// A tree of the same form, with each leaf replaced. `other` is unbound, or another tree of that form.
Value map_tree(const Value& tree, const Value& other, FunctionRef<Value(const Column&, const Column*)> change);
// Visits the leaves, without those whose values another holds.
void for_each_column(const Value& tree, FunctionRef<void(const Column&)> visit);
// The elements as a run-time list of Python's numbers, or of such lists.
Value list_of_numbers(const DataRef& data);
// For an index that is in range. `adopt` gives what to use for an array that was stored with its identity.
using Adopt = FunctionRef<Value(Object& array, const Identity& identity)>;
Value item_at(const Value& tree, const Value& index, Adopt adopt);
Value item_at(const Value& tree, const Value& index);  // While specializing.

// The first `length` items of a tree of numbers, tensors or sequences of them, as one tensor would hold them. Null for
// another tree.
Ref<Column> as_one_column(const Value& tree, const Value& length);
DataRef slice_items(const DataRef& stacked, const Value& start, const Value& count, std::int64_t step = 1);
inline DataRef used_part(const Column& column, const Value& length) {
  return slice_items(column.data(), Value::integer(0), length);
}
bool has_mutable_items(const Value& tree);

// An item shares nothing with the tree that it goes into or comes out of, so a write to it would be lost. This freezes
// items on their way in, and notes any that the program may hold elsewhere too. `epoch` is given where the program adds
// them: what is older may be added on every trip.
void freeze_stored(std::span<const Value> items, std::optional<std::uint32_t> epoch);

}  // namespace msc::specialize
