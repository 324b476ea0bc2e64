// Lists whose length is known only at run time. Such a list has the class py::run_time_list and two fields: its
// length, and a tree shaped like one item, with a tensor at each leaf whose axis 0 runs over the items.
#pragma once

#include <functional>
#include <optional>

#include "middle/specialize/values.h"

namespace msc::specialize {

// What all the items are: a number, a tensor, or a tuple or list of such things.
struct Element {
  enum class Kind : std::uint8_t { Number, Array, Tuple, List };

  Kind kind;
  py::Class* cls;
  DType dtype = DType::Bool;
  std::vector<std::int64_t> shape;
  std::vector<Element> parts;
};

// Gives an object's contents in some state of the heap.
using Reader = std::function<Contents(Object&)>;

inline bool is_run_time_list(const Contents& contents) { return contents.cls && contents.cls == py::run_time_list; }

// Whether both have the same known length.
inline bool have_one_length(const Contents& a, const Contents& b) {
  return !is_run_time_list(a) && !is_run_time_list(b) && a.fields.size() == b.fields.size();
}

// Widens `element` to cover the list's items, if it can.
bool admit_items(std::optional<Element>& element, const Contents& list, const Reader& read);
bool common_element(const Contents& a, const Reader& read_a, const Contents& b, const Reader& read_b);

// Between the two forms. The first appends IR, and the second needs concrete tensors.
void stack_list(Contents& list, const Element& element, const Reader& read);
void unstack_list(Contents& list);

// The items of a run-time list of tensors, stacked; unbound for any other value.
Value stacked(const Value& list);

// The same for each tensor in an item, of a list that may be empty.
std::vector<Value> columns_of(const Value& list);

void define_run_time_list();

}  // namespace msc::specialize
