// What the files that define natives share. Private to this layer.
#pragma once

#include <array>

#include "library/native/arrays/extents.h"
#include "library/native/arrays/family.h"
#include "library/native/arrays/promotion.h"

namespace msc::arrays {

void define_families(py::Module& module);
void define_construction(py::Module& module);
void define_conversion(py::Module& module, py::Class& array);
void define_elementwise(py::Module& module, py::Class& array);
void define_special(py::Module& module);
void define_movement(py::Module& module, py::Class& array);
void define_reductions(py::Module& module);
void define_indexing(py::Module& module, py::Class& array);
void define_views(py::Module& module);
void define_text(py::Module& module);

// A value for each parameter, unbound where it was left out. A call without keywords allocates nothing.
template <class... Names>
std::array<Value, sizeof...(Names)> unpack(const py::Args& args, std::string_view function, std::size_t required,
                                           Names... parameters) {
  std::array<Value, sizeof...(Names)> values;
  if (args.keywords.empty() && args.size() >= required && args.size() <= values.size()) {
    std::ranges::copy(args, values.begin());
  } else {
    std::ranges::move(args.bind(function, {parameters...}, required), values.begin());
  }
  return values;
}

// Defines `name(x, ...)` as `body(x, the other arguments)`, which runs in the FamilyScope of the array x.
template <class Body>
void define_on_array(py::Module& module, std::string_view name, Body body) {
  module.function(name, [name, body](const py::Args& args) -> Value {
    if (args.size() == 0) py::raise("TypeError", "{}() needs an array", name);
    Array& array = array_argument(args[0], name);
    const FamilyScope scope(family_of(array));
    return body(array, args.rest());
  });
}

inline bool is_given(const Value& value) { return value.is_bound() && !value.is_none(); }

}  // namespace msc::arrays
