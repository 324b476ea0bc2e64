// The layout of the embedded library: a count, that many records sorted by name, and the data that they point to.
#pragma once

#include <cstdint>

namespace msc::library {

// Counted in bytes from the start of the archive.
struct Extent {
  std::uint32_t offset;
  std::uint32_t size;
};

struct Record {
  Extent name;
  Extent path;
  Extent image;  // syntax::Tree::image
  std::uint32_t source_size;
};

}  // namespace msc::library
