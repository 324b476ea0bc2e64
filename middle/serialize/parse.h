// Reads the text form that print.h writes, so that a pass can be run and tested alone. docs/ir.md gives its grammar.
#pragma once

#include <string>
#include <string_view>

#include "middle/ir/ir.h"

namespace msc::ir {

// The result is verified, and each operation's location is its own line in `file`. Throws OpError (ValueError), with
// the location of the fault.
Module from_text(std::string_view text, const std::string& file);

}  // namespace msc::ir
