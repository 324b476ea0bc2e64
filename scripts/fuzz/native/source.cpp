// Any bytes either parse and print, or give a syntax error that renders.
#include <cstdint>

#include "frontend/syntax/diagnostic.h"
#include "frontend/syntax/parse.h"
#include "frontend/syntax/print.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace msc::syntax;
  try {
    to_json(parse("fuzz.py", {data, data + size}));
  } catch (const SyntaxError& error) {
    render(diagnose(error));
  }
  return 0;
}
