#include "frontend/syntax/diagnostic.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace msc::syntax {
namespace {

TEST_CASE("the caret sits under the fault, past tabs and wide characters") {
  const Tree& tree = parse("wide.py", "if a:\n\t上限 = totl * 2\n");
  const Node& name = (*tree.root)[0][1][0][0][0];
  CHECK(render({place_of(tree.source, name.span), "unknown", {called_from({"main.py", 3, 1}, "f")}}) ==
        "wide.py:2:7: error: unknown\n"
        "\t上限 = totl * 2\n"
        "\t       ^~~~\n"
        "main.py:3:1: note: in 'f', called from here\n");
}

TEST_CASE("a place may be a whole file, or nowhere") {
  CHECK(render({{"a.json"}, "damaged"}) == "a.json: error: damaged\n");
  CHECK(render({{}, "no GPU", {}, "note"}) == "msc: note: no GPU\n");
}

TEST_CASE("a long line is cut around the fault") {
  parse("long.py", "'" + std::string(5000, 'a') + "' + oops + '" + std::string(5000, 'b') + "'");
  const std::string text = render({{"long.py", 1, 5006, 4}, "unknown"});
  const std::size_t quoted = text.find('\n') + 1;
  const std::size_t marks = text.find('\n', quoted) + 1;
  CHECK(text.size() < 300);
  CHECK(text.find("oops") - quoted == text.find("^~~~") - marks);
}

TEST_CASE("a long call chain is abridged") {
  Diagnostic diagnostic{{}, "too deep", std::vector(999, called_from({"a.py", 2, 5}, "f"))};
  CHECK(render(diagnostic) == "msc: error: too deep\na.py:2:5: note: in 'f', called from here (999 times)\n");
  for (std::size_t k = 0; k < diagnostic.notes.size(); k += 2) diagnostic.notes[k].place.line = 7;
  const std::string text = render(diagnostic);
  CHECK(std::count(text.begin(), text.end(), '\n') == 20);
  CHECK(text.find("... 981 more calls") != std::string::npos);
}

}  // namespace
}  // namespace msc::syntax
