// The IR for people to read. Values are numbered in order of appearance, so equal programs print equally.
#pragma once

#include <string>

#include "middle/ir/ir.h"

namespace msc::ir {

// The text form, which parse.h reads back. It holds everything but locations. With `lines` it is only a listing, which
// leaves out the elements of large constants; that gets the operation that each line shows, or null.
std::string to_text(const Module& module, std::vector<const Op*>* lines = nullptr);

std::string to_dot(const Module& module);  // For Graphviz.

}  // namespace msc::ir
