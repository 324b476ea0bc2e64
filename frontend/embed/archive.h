// The layout of an archive of modules: a count, that many records sorted by name, and the data that they point to.
#pragma once

#include <cstdint>

namespace msc::embed {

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

}  // namespace msc::embed
