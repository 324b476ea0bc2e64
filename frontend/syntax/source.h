// Source text, and positions in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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

  mutable std::vector<std::uint32_t> line_starts;  // Filled on first use.

  Position position(std::uint32_t offset) const;
  std::string_view line(int number) const;  // Without its line end; empty past the last line.
};

// Keeps a source until exit, where diagnostics can find it by its path.
void remember_source(const Source& source);
const Source* find_source(std::string_view path);

}  // namespace msc::syntax
