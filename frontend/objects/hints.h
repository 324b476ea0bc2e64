// The sentence that follows "no such name": either msc lacks a real name, or the name looks misspelt.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::py {

// Adds a library module whose `NAMES[project][owner]` lists the names that a module or a class has in the project that
// msc follows, and lacks here. The owner of Python's own modules is "". It is imported when a hint is first needed.
void add_upstream_names(std::string_view module);

// For a name that msc lacks, the project whose `owner` has it; empty if there is none.
std::string upstream_project(std::string_view owner, std::string_view name);

// Each gives nothing when it has no advice.
std::string variable_hint(std::string_view name, const std::vector<Name>& visible);
std::string attribute_hint(const Value& object, std::string_view name);
std::string module_hint(std::string_view dotted_name);

}  // namespace msc::py
