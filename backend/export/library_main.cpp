// What runs inside an exported library. Each of its functions is a call of msc_call or msc_call_direct.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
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

// What the functions of one library share.
struct Shared {
  std::vector<std::size_t> written;
  std::vector<ir::Tensor> state;
};

struct Function {
  runtime::Image signature;
  std::unique_ptr<ir::Program> program;
  Shared* shared = nullptr;

  std::size_t argument_count() const { return signature.parameters.size() - shared->state.size(); }
  std::size_t result_count() const { return signature.results.size() - shared->written.size() - shared->state.size(); }
};

thread_local std::string last_error;

// The runtime's pools and counts belong to one thread at a time.
std::mutex turn;

Function& loaded(const std::byte* data, std::size_t index, runtime::CompiledFunction code, Status& status) {
  static auto& functions = *new std::map<runtime::CompiledFunction, Function>;
  static auto& libraries = *new std::map<const std::byte*, Shared>;
  Function& function = functions[code];
  if (function.program) return function;
  Model model = decode(data);
  if (model.isa > host_isa()) {
    status = kWrongProcessor;
    throw ir::OpError{"RuntimeError",
                      "this processor lacks the instructions that the library was built for; see --target-cpu"};
  }
  runtime::Image& image = model.images[index];
  function.signature = {image.parameters, image.results};
  function.shared = &libraries.try_emplace(data, Shared{model.written, std::move(model.state)}).first->second;
  function.program = runtime::load(std::move(image), code, nullptr);
  return function;
}

// The code works on copies, so it would not see a write to one argument in another.
void check_apart(std::span<const DLTensor> arguments, std::size_t written) {
  for (std::size_t other = 0; other < arguments.size(); ++other) {
    if (other != written && share_memory(arguments[written], arguments[other]))
      throw ir::OpError{
          "ValueError",
          fmt::format("argument {} is written in place, so it cannot share memory with argument {}", written, other)};
  }
}

// Gives the results. The state and the written arguments change only if it succeeds.
std::vector<ir::Tensor> run(const Function& function, const DLTensor* arguments, Status& status) {
  auto& [written, state] = *function.shared;
  status = kBadArgument;
  std::vector<ir::Tensor> inputs;
  inputs.reserve(function.signature.parameters.size());
  for (std::size_t i = 0; i < function.argument_count(); ++i) inputs.push_back(from_dlpack(arguments[i], i));
  inputs.insert(inputs.end(), state.begin(), state.end());
  check_arguments(function.signature, inputs);
  for (const std::size_t position : written) check_apart({arguments, function.argument_count()}, position);

  status = kFailed;
  RaisingHost host;
  std::vector<ir::Tensor> outputs;
  function.program->run(inputs, outputs, host);
  std::size_t next = function.result_count();
  for (const std::size_t position : written) write_back(outputs[next++], arguments[position]);
  std::ranges::move(std::span(outputs).subspan(next), state.begin());
  outputs.resize(function.result_count());
  return outputs;
}

void call(const Function& function, const DLTensor* arguments, DLManagedTensor** results, Status& status) {
  status = kBadArgument;
  if ((!arguments && function.argument_count() > 0) || (!results && function.result_count() > 0))
    throw ir::OpError{"TypeError", "the arguments or the results are null"};
  std::fill_n(results, function.result_count(), nullptr);
  const std::vector<ir::Tensor> outputs = run(function, arguments, status);
  std::vector<std::unique_ptr<DLManagedTensor, void (*)(DLManagedTensor*)>> made;
  made.reserve(outputs.size());
  for (const ir::Tensor& output : outputs) {
    DLManagedTensor* result = to_dlpack(output);
    made.emplace_back(result, result->deleter);
  }
  for (auto& result : made) *results++ = result.release();
}

void call_direct(const Function& function, void* const* addresses, Status& status) {
  std::vector<DLTensor> arguments(function.argument_count());
  for (std::size_t i = 0; i < arguments.size(); ++i)
    arguments[i] = as_dlpack(*addresses++, *function.signature.parameters[i]);
  for (const ir::Tensor& output : run(function, arguments.data(), status))
    if (void* target = *addresses++) std::memcpy(target, output.data(), output.bytes());
}

// Runs `body(status)` in this thread's turn. It sets the status that an error would give.
template <class Body>
int status_of(const Body& body) {
  const std::scoped_lock lock(turn);
  Status status = kFailed;
  try {
    body(status);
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

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier)
extern "C" {

int msc_call(const std::byte* data, std::size_t index, runtime::CompiledFunction code, const DLTensor* arguments,
             DLManagedTensor** results) noexcept {
  return status_of([&](Status& status) { call(loaded(data, index, code, status), arguments, results, status); });
}

// `addresses` are those of each argument's elements, and then of each result's.
int msc_call_direct(const std::byte* data, std::size_t index, runtime::CompiledFunction code,
                    void* const* addresses) noexcept {
  return status_of([&](Status& status) { call_direct(loaded(data, index, code, status), addresses, status); });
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
