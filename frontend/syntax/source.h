// Source text, and positions in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace msc::syntax {

// Byte offsets into a Source's text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

// Both count from 1, and the column counts characters.
struct Position {
  int line = 0;
  int column = 0;
};

struct Source {
  std::string path;
  std::string_view text;    // UTF-8 with "\n" line ends and no byte order mark. Lives until exit.
  bool is_library = false;  // Embedded in msc: errors inside it are blamed on the user's calling line.

  Position position(std::uint32_t offset) const;
};

}  // namespace msc::syntax
