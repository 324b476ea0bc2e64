#include "backend/runtime/deep_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstddef>
#include <utility>

#include "middle/ir/location.h"
#include "support/stack_limit.h"

namespace msc::runtime {
namespace {

constexpr std::size_t kReserveBytes = std::size_t{128} << 20;  // For kernels and the host, below the deepest call.
constexpr std::size_t kStackBytes = (std::size_t{1} << 30) + kReserveBytes;

constinit std::byte* bottom = nullptr;
constinit const FunctionRef<void(const void*)>* running = nullptr;

}  // namespace

void run_on_deep_stack(FunctionRef<void(const void* limit)> action) {
  if (running) return action(bottom + kReserveBytes);
  if (!bottom) {
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
    void* memory = mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, kFlags, -1, 0);
    if (memory == MAP_FAILED) throw ir::OpError{"MemoryError", "cannot reserve a stack for a recursive function"};
    madvise(memory, kStackBytes, MADV_NOHUGEPAGE);
    bottom = static_cast<std::byte*>(memory);
  }
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = bottom, .ss_flags = 0, .ss_size = kStackBytes};
  callee.uc_link = &caller;
  makecontext(&callee, +[] { (*running)(bottom + kReserveBytes); }, 0);
  running = &action;
  const void* const callers_limit = std::exchange(stack_limit, bottom + kReserveBytes / 2);
  swapcontext(&caller, &callee);
  stack_limit = callers_limit;
  running = nullptr;
}

}  // namespace msc::runtime
