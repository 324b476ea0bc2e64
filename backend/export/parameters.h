// What the caller of an exported function passes and gets, from which both its declarations and its code are made.
#pragma once

#include "backend/export/export.h"

namespace msc::exported {

struct Parameter {
  std::string name;
  const ir::Type* type;
  bool is_result = false;
  bool is_written = false;  // An argument that the function writes in place.

  bool is_passed_by_value() const;  // In the direct form. Any other is a pointer to row-major elements.
};

// The arguments, and then the results.
std::vector<Parameter> parameters_of(const Library& library, const Function& function);

// Whether LIBRARY_NAME_direct exists, which takes C's own numbers and arrays. Its caller makes room for the results, so
// every extent must be known.
bool has_direct_form(const std::vector<Parameter>& parameters);

}  // namespace msc::exported
