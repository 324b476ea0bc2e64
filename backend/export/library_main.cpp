// What runs inside an exported library. Each of its functions is a call of msc_call.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "backend/export/model.h"
#include "backend/export/tensors.h"
#include "backend/runtime/routines.h"
#include "backend/runtime/site.h"
#include "middle/serialize/spelling.h"

namespace msc::exported {
namespace {

enum Status : std::uint8_t { kSucceeded, kFailed, kBadArgument, kWrongProcessor };

// Exporting refuses every effect but raising. A field of the message is a scalar's value, or another tensor's type.
class RaisingHost final : public ir::Host {
 public:
  std::vector<ir::Tensor> perform(ir::Opcode, const ir::Attributes& attributes, const ir::Location* location,
                                  std::span<const ir::Tensor> operands) override {
    const std::string& text = attributes.text;
    std::string message;
    std::size_t next = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      const bool is_escape = (text[i] == '{' || text[i] == '}') && text[i + 1] == text[i];
      if (is_escape || text[i] != '{') {
        message += text[is_escape ? ++i : i];
        continue;
      }
      const std::size_t field = std::isdigit(text[i + 1]) != 0 ? std::strtoul(&text[i + 1], nullptr, 10) : next++;
      if (field < operands.size())
        message += operands[field].count() == 1 ? element_text(operands[field], 0) : operands[field].type()->text();
      i = std::min(text.find('}', i), text.size());
    }
    throw ir::OpError{attributes.name, message, location};
  }
};

struct Function {
  runtime::Image signature;
  std::unique_ptr<ir::Program> program;
};

thread_local std::string last_error;

// The runtime's pools and counts belong to one thread at a time.
std::mutex turn;

void call(const std::byte* data, std::size_t index, runtime::CompiledFunction code, const DLTensor* arguments,
          DLManagedTensor** results, Status& status) {
  static auto& functions = *new std::map<runtime::CompiledFunction, Function>;
  static auto& states = *new std::map<const std::byte*, std::vector<ir::Tensor>>;  // One for each library.
  Function& function = functions[code];
  if (!function.program) {
    Model model = decode(data);
    if (model.isa > host_isa()) {
      status = kWrongProcessor;
      throw ir::OpError{"RuntimeError",
                        "this processor lacks the instructions that the library was built for; see --target-cpu"};
    }
    runtime::Image& image = model.images[index];
    function.signature = {image.parameters, image.results};
    function.program = runtime::load(std::move(image), code, nullptr);
    states.try_emplace(data, std::move(model.state));
  }
  std::vector<ir::Tensor>& state = states[data];

  status = kBadArgument;
  const runtime::Image& signature = function.signature;
  const std::size_t argument_count = signature.parameters.size() - state.size();
  const std::size_t result_count = signature.results.size() - state.size();
  if ((!arguments && argument_count > 0) || (!results && result_count > 0))
    throw ir::OpError{"TypeError", "the arguments or the results are null"};
  std::fill_n(results, result_count, nullptr);
  std::vector<ir::Tensor> inputs;
  for (std::size_t i = 0; i < argument_count; ++i) inputs.push_back(from_dlpack(arguments[i], i));
  inputs.insert(inputs.end(), state.begin(), state.end());
  check_arguments(signature, inputs);

  status = kFailed;
  RaisingHost host;
  std::vector<ir::Tensor> outputs;
  function.program->run(inputs, outputs, host);
  std::ranges::move(std::span(outputs).subspan(result_count), state.begin());
  outputs.resize(result_count);
  std::vector<std::unique_ptr<DLManagedTensor, void (*)(DLManagedTensor*)>> made;
  made.reserve(outputs.size());
  for (const ir::Tensor& output : outputs) {
    DLManagedTensor* result = to_dlpack(output);
    made.emplace_back(result, result->deleter);
  }
  for (auto& result : made) *results++ = result.release();
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {

int msc_call(const std::byte* data, std::size_t index, runtime::CompiledFunction code, const DLTensor* arguments,
             DLManagedTensor** results) noexcept {
  const std::scoped_lock lock(turn);
  Status status = kFailed;
  try {
    call(data, index, code, arguments, results, status);
    return kSucceeded;
  } catch (const ir::OpError& error) {
    const ir::Location* at = error.location;
    last_error =
        (at ? fmt::format("{}:{}:{}: ", at->file, at->line, at->column) : "") + error.type + ": " + error.message;
  } catch (const std::exception& error) {
    last_error = error.what();
  }
  return status;
}

const char* msc_error() noexcept { return last_error.c_str(); }

// The runtime's routines, under the names that compiled code calls.
#define MSC_ALIAS(name)                                                               \
  [[gnu::visibility("hidden")]] auto* msc_resolve_##name() { return &runtime::name; } \
  decltype(runtime::name) msc_##name __attribute__((ifunc("msc_resolve_" #name)));
MSC_ROUTINES(MSC_ALIAS)

// A C compiler's start-up files would define it, and none is needed here.
__attribute__((weak, visibility("hidden"))) void* __dso_handle = static_cast<void*>(&__dso_handle);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

}  // namespace msc::exported
