// The IR for people to read. Values are numbered in order of appearance, so equal programs print equally.
#pragma once

#include <string>

#include "middle/ir/ir.h"

namespace msc::ir {

std::string to_text(const Function& function);
std::string to_text(const Module& module);
// Also gives the operation that each line shows, or null.
std::string to_text(const Module& module, std::vector<const Op*>& lines);
std::string to_dot(const Module& module);  // For Graphviz.

}  // namespace msc::ir
