// Any bytes are either refused, or load as IR that saves and loads again unchanged.
#include <cstdint>
#include <cstdlib>

#include "middle/serialize/json.h"
#include "middle/serialize/print.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace msc::ir;
  StagedModule loaded;
  try {
    loaded = from_json(std::string(data, data + size));
  } catch (const OpError&) {
    return 0;
  }
  const std::string saved = to_json(loaded.module, loaded.stage);
  if (to_json(from_json(saved).module, loaded.stage) != saved) std::abort();
  to_text(loaded.module);
  return 0;
}
