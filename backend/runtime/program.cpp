#include "backend/runtime/program.h"

#include <atomic>

#include "backend/runtime/deep_stack.h"
#include "backend/runtime/profile.h"
#include "backend/runtime/run.h"
#include "backend/runtime/site.h"

namespace msc::runtime {
namespace {

class NativeProgram final : public ir::Program {
 public:
  NativeProgram(Image image, CompiledFunction entry, std::shared_ptr<const void> code)
      : image_(std::move(image)), entry_(entry), code_(std::move(code)) {}

  void run(std::span<ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) override {
    check_arguments(image_, arguments);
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
    if (is_profiling()) std::atomic_ref(*run.profile_position).store(0, std::memory_order_relaxed);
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
