// Lists whose length is known only at run time. Such a list has the class py::run_time_list and two fields: its
// length, and a tree of Columns, which may have spare capacity.
#pragma once

#include <optional>

#include "middle/specialize/values/columns.h"

namespace msc::specialize {

// Whether both have the same known length.
inline bool have_one_length(const Contents& a, const Contents& b) {
  return !is_run_time_list(a) && !is_run_time_list(b) && a.fields.size() == b.fields.size();
}

// Widens `element` to cover the list's items, if it can.
bool admit_items(std::optional<Element>& element, const Contents& list, const Reader& read);
bool common_element(const Contents& a, const Reader& read_a, const Contents& b, const Reader& read_b);

// Between the two forms. The first appends IR, and the second needs concrete tensors.
void stack_list(Contents& list, const Element& element, const Reader& read);
void unstack_list(Contents& list, Adopt adopt);

// A run-time list as a tuple, which is a plain one if the length is known.
Value as_tuple(const Value& list);

// The tensors or numbers of a run-time list, or of a list that holds Choices, stacked. Unbound for any other value.
Value stacked(const Value& list);

// The same for each tensor in an item.
std::vector<Value> columns_of(const Value& list);

void define_run_time_list();

}  // namespace msc::specialize
