// The sentence that follows "no such name": either msc lacks a real name, or the name looks misspelt.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::py {

// Whether the real module or class that `owner` names has `name`. The owner of Python's own modules is "".
bool exists_upstream(std::string_view owner, std::string_view name);

// Each gives nothing when it has no advice.
std::string variable_hint(std::string_view name, const std::vector<Name>& visible);
std::string attribute_hint(const Value& object, std::string_view name);
std::string module_hint(std::string_view dotted_name);

}  // namespace msc::py
