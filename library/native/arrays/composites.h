// What NumPy's arrays of strings, records and objects need from C++. They are Python objects that are made of arrays of
// numbers (numpy/_composite.py), so nothing below the library knows of them.
#pragma once

#include "library/native/arrays/family.h"

namespace msc::arrays {

// A row for each string, padded with zeros: its code points if the unit is U32, and else its bytes. A width of 0 is
// that of the longest.
Value string_rows(py::Class* cls, std::span<const std::string_view> strings, DType unit, std::int64_t width);

// What a string, None or one of these arrays becomes in a NumPy array of this dtype. Unbound for anything else.
Value as_numbers(const Value& value, DType dtype);

// Also makes each native that the module has so far pass a call with such an array, or with its dtype, to the function
// of the same name in numpy/_stand_ins.py. So whatever is written over these natives takes those arrays too.
void define_composites(py::Module& module);

}  // namespace msc::arrays
