#include "backend/runtime/program.h"

#include <fmt/core.h>

#include "backend/runtime/deep_stack.h"
#include "backend/runtime/run.h"

namespace msc::runtime {
namespace {

class NativeProgram final : public ir::Program {
 public:
  NativeProgram(Image image, CompiledFunction entry, std::shared_ptr<const void> code)
      : image_(std::move(image)), entry_(entry), code_(std::move(code)) {}

  void run(std::span<ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) override {
    check(arguments);
    // A host call may run this program again, and then finds no idle state.
    std::unique_ptr<Run> run = idle_ ? std::move(idle_) : std::make_unique<Run>(image_);
    run->host = &host;
    try {
      call(*run, arguments, results);
    } catch (...) {
      run->release_all();
      throw;
    }
    run->release_all();
    idle_ = std::move(run);
  }

 private:
  void check(std::span<const ir::Tensor> arguments) const {
    const std::vector<const ir::Type*>& types = image_.parameters;
    if (arguments.size() != types.size())
      throw ir::OpError{"TypeError", fmt::format("the function takes {} arguments, but was given {}", types.size(),
                                                 arguments.size())};
    for (std::size_t i = 0; i < types.size(); ++i)
      if (!has_type(arguments[i], types[i]))
        throw ir::OpError{"TypeError", fmt::format("argument {} must be {}, but is {}", i, types[i]->text(),
                                                   arguments[i].type()->text())};
  }

  void call(Run& run, std::span<ir::Tensor> arguments, std::vector<ir::Tensor>& results) {
    Word* const words = run.entry_words.data();
    Word* in = words;
    for (std::size_t i = 0; i < arguments.size(); ++i) run.write(arguments[i], image_.parameters[i], in);
    Status status = 0;
    if (image_.recursive) {
      run_on_deep_stack([&](const void* limit) {
        run.stack_limit = limit;
        status = entry_(&run, words, 0);
      });
    } else {
      status = entry_(&run, words, 0);
    }
    if (status != 0) std::rethrow_exception(run.failure);
    const Word* out = words;
    for (const ir::Type* type : image_.results) results.push_back(run.read(type, out));
  }

  Image image_;
  CompiledFunction entry_;
  std::shared_ptr<const void> code_;
  std::unique_ptr<Run> idle_;
};

}  // namespace

std::unique_ptr<ir::Program> load(Image image, CompiledFunction entry, std::shared_ptr<const void> code) {
  return std::make_unique<NativeProgram>(std::move(image), entry, std::move(code));
}

}  // namespace msc::runtime
