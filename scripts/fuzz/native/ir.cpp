// Any bytes are either refused, or load as IR that saves and loads again unchanged, as text and as JSON.
#include <cstdint>
#include <cstdlib>

#include "middle/serialize/json.h"
#include "middle/serialize/parse.h"
#include "middle/serialize/print.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace msc::ir;
  const std::string input(data, data + size);
  const bool is_json = input.starts_with('{');
  Module module;
  try {
    module = is_json ? from_json(input).module : from_text(input, "");
  } catch (const OpError&) {
    return 0;
  }
  const std::string text = to_text(module);
  if (to_text(from_text(text, "")) != text) std::abort();
  if (!is_json) return 0;  // Text may hold strings that are not UTF-8, and JSON may not.
  const std::string saved = to_json(module, "grad");
  if (to_json(from_json(saved).module, "grad") != saved) std::abort();
  return 0;
}
