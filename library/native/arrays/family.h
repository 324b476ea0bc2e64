// The two families of arrays, MindSpore's and NumPy's, and the classes of their results.
#pragma once

#include <optional>

#include "middle/specialize/trace/trace.h"

namespace msc::arrays {

using ir::DType;
using ir::Opcode;
using py::Value;
using tracing::Array;
using tracing::DataRef;

// tracing::apply as an object, so that a std::vector among the arguments does not bring std::apply into play.
struct Apply {
  DataRef operator()(Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes = {}) const {
    return tracing::apply(code, operands, attributes);
  }
  DataRef operator()(Opcode code, std::initializer_list<DataRef> operands,
                     const ir::Attributes& attributes = {}) const {
    return tracing::apply(code, operands, attributes);
  }
};
inline constexpr Apply apply;

enum class Family : std::uint8_t { Tensor, NumPy };

Family family_of(const py::Class* cls);
inline Family family_of(const Array& array) { return family_of(array.cls()); }

// Tensor or ndarray.
py::Class* class_of(Family family);

Value make_array(Family family, DataRef data);
// The same, but NumPy's result of rank 0 is a scalar.
Value make_result(Family family, DataRef data);

py::Class* class_argument(const Value& value);
// Raises TypeError, which names the function, unless the value is an array.
Array& array_argument(const Value& value, std::string_view function);

// Where NumPy's arrays are constants, operations on them compute at once while this lives, even in a graph.
class FamilyScope {
 public:
  explicit FamilyScope(Family family) {
    if (family == Family::NumPy && !tracing::in_plain_dialect()) folding_.emplace();
  }

 private:
  std::optional<tracing::FoldEverything> folding_;
};

}  // namespace msc::arrays
