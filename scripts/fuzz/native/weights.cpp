// Any bytes in a file of MSC_FORMAT either load, or give a ValueError or EOFError that names the file.
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "driver/failure.h"
#include "driver/session/session.h"
#include "frontend/objects/interpreter.h"
#include "frontend/objects/protocol.h"

namespace {

using namespace msc;

// Gives the outcome with the file's own words left out.
constexpr const char* kLoader = R"(
import re
import mindspore as ms
import numpy as np

def outcome(path, format):
    try:
        if format == "npy":
            loaded = np.load(path)
            values = [loaded] if isinstance(loaded, np.ndarray) else list(loaded.values())
        else:
            values = list(ms.load_checkpoint(path, format=format, crc_check=True).values())
        arrays = [x.asnumpy() if isinstance(x, ms.Tensor) else x for x in values if not isinstance(x, (str, bytes))]
        return str([(x.dtype, x.ndim, len(x.tobytes()) > 0) for x in arrays[:1]])
    except (ValueError, EOFError) as error:
        if path not in str(error):
            raise
        return re.sub(r"(?s)['\"(\[].*['\")\]]|\d", "", str(error).partition(path + "'")[2])
)";

// Much of each parser is Python, whose branches libFuzzer cannot see. A new outcome counts as new coverage.
__attribute__((used, section("__libfuzzer_extra_counters"))) std::uint8_t outcomes[4096];

py::Value start() {
  new driver::Session({.interpret = true}, [](const std::string&) {});  // It lives until exit.
  return py::get_attribute(py::run_source("loader.py", kLoader, "__main__"), py::intern("outcome"));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::string path = std::filesystem::temp_directory_path() / (std::to_string(getpid()) + "." MSC_FORMAT);
  try {
    static const py::Value& load = *new py::Value(start());
    std::FILE* file = std::fopen(path.c_str(), "we");
    std::fwrite(data, 1, size, file);
    std::fclose(file);
    const py::Value outcome = py::call(load, {py::make_str(path), py::make_str(MSC_FORMAT)});
    outcomes[std::hash<std::string>()(py::text_of(outcome)) % std::size(outcomes)] = 1;
  } catch (...) {
    driver::report_current_exception();
    std::abort();
  }
  return 0;
}
