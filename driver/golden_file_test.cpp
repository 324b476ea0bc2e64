#include "driver/golden_file.h"

#include <doctest/doctest.h>

#include <ostream>

namespace msc::driver {
namespace {

using Words = std::vector<std::string>;

TEST_CASE("expectations belong to the command before them") {
  const auto cases = read_golden("x = 1\n# ARGS: run\nprint(x)\n# STDOUT: 1 \n# ARGS:  run -x\n# EXIT: 2");
  REQUIRE(cases.size() == 2);
  CHECK(cases[0].text == "x = 1\n# ARGS: run\nprint(x)\n");
  CHECK(cases[0].expected == describe({"1\n", "", 0}));
  CHECK(cases[1].arguments == "run -x");
  CHECK(cases[1].expected == describe({"", "", 2}));
  CHECK(read_golden("x = 1\n").empty());
}

TEST_CASE("an outcome is described line by line") {
  CHECK(describe({"a\n\n b", "c\n", 1}) == "# STDOUT: a\n# STDOUT:\n# STDOUT:  b\n# STDERR: c\n# EXIT: 1\n");
}

TEST_CASE("the file follows the command unless another does") {
  CHECK(command_words("run --arg '[1, 2]' ''", "a.py") == Words{"run", "a.py", "--arg", "[1, 2]", ""});
  CHECK(command_words("run b.py", "a.py") == Words{"run", "b.py"});
  CHECK(command_words("--version", "a.py") == Words{"--version"});
}

}  // namespace
}  // namespace msc::driver
