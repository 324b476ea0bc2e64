// The IR as JSON, which loads again. docs/ir.md describes the format.
#pragma once

#include <string>
#include <string_view>

#include "middle/ir/ir.h"

namespace msc::ir {

inline constexpr int kJsonVersion = 2;  // Each version adds to the one before.

struct StagedModule {
  Module module;
  std::string stage;  // The last that it passed: "specialize", "fuse".
};

std::string to_json(const Module& module, std::string_view stage);

// The result is verified. Throws OpError (ValueError), naming the place and the damage.
StagedModule from_json(std::string_view text);

}  // namespace msc::ir
