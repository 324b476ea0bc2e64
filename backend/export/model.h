// What an exported library holds beside its code: the tables of each function, with the weights that they share.
// Only the runtime that was linked with it reads the encoding, so it has no version.
#pragma once

#include <string>
#include <vector>

#include "backend/runtime/program.h"
#include "support/isa.h"

namespace msc::exported {

struct Model {
  Isa isa;
  std::vector<runtime::Image> images;
  std::vector<std::size_t> written;  // These two are as in Library.
  std::vector<ir::Tensor> state;
};

std::string encode(Model model);

// The bytes must be aligned to 64 and live until exit: tensors refer to them.
Model decode(const std::byte* bytes);

}  // namespace msc::exported
