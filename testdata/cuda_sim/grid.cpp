// Runs a kernel's threads as fibers on one host thread. Each runs until it waits: at a barrier, a shuffle or a sleep.
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <deque>
#include <vector>

#include "testdata/cuda_sim/sim.h"

namespace msc::cuda::sim {

Position position;

namespace {

constexpr unsigned kWarpThreads = 32;
constexpr std::size_t kStackBytes = 512 << 10;  // A device's limit on local memory.
constexpr int kMaxFruitlessSleeps = 1000;

enum class Wait : std::uint8_t { Nothing, Barrier, Shuffle, Exited };

struct Thread {
  std::jmp_buf resume;
  char* stack = nullptr;
  Wait wait = Wait::Exited;
  std::uint64_t offered = 0;
  std::uint64_t received = 0;
  int distance = 0;
};

struct Block {
  std::deque<Thread> threads;
  std::vector<char> shared;
  std::array<std::uint32_t, kMultiprocessors> seen{};
  std::uint32_t fenced = 0;  // The last epoch that other blocks may come to see.
  bool is_done = true;
};

struct Grid {
  Kernel kernel{};
  void* parameter = nullptr;
  unsigned block_count = 0;
  unsigned thread_count = 0;
  std::array<Block, kMultiprocessors> blocks;
  std::jmp_buf scheduler;
  int sleeps = 0;  // Since any thread did anything else.
  bool has_slept = false;
  bool wants_host = false;
  bool has_failed = false;
} grid;

Thread& current() { return grid.blocks[position.block].threads[position.thread]; }

// NOLINTBEGIN(cert-err52-cpp, modernize-avoid-setjmp-longjmp): swapcontext makes two system calls.
void suspend(Wait wait) {
  current().wait = wait;
  if (_setjmp(current().resume) == 0) _longjmp(grid.scheduler, 1);
}

void resume(Thread& thread) {
  position.stack = {thread.stack, kStackBytes};
  if (_setjmp(grid.scheduler) == 0) _longjmp(thread.resume, 1);
}

[[noreturn]] void serve() {
  for (;;) {
    suspend(Wait::Exited);
    grid.kernel.entry(grid.parameter);
  }
}

void create(Thread& thread) {
  thread.stack = static_cast<char*>(
      mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {thread.stack, 0, kStackBytes};
  makecontext(&context, serve, 0);
  if (_setjmp(grid.scheduler) == 0) setcontext(&context);
}
// NOLINTEND(cert-err52-cpp, modernize-avoid-setjmp-longjmp)

void report(const std::string& what) {
  std::fprintf(stderr, "cuda-sim: %s, in thread %u of block %u\n", what.c_str(), position.thread, position.block);
  grid.has_failed = true;
}

bool all_wait(const Block& block, unsigned first, unsigned count, Wait wait) {
  const auto begin = block.threads.begin() + first;
  return std::all_of(begin, begin + count, [&](const Thread& thread) { return thread.wait == wait; });
}

// Whether any thread can go on.
bool release_waiters(Block& block) {
  if (all_wait(block, 0, grid.thread_count, Wait::Barrier)) {
    for (unsigned i = 0; i < grid.thread_count; ++i) block.threads[i].wait = Wait::Nothing;
    ++position.seen[position.block];
    return true;
  }
  bool released = false;
  for (unsigned first = 0; first + kWarpThreads <= grid.thread_count; first += kWarpThreads) {
    if (!all_wait(block, first, kWarpThreads, Wait::Shuffle)) continue;
    for (unsigned i = first; i < first + kWarpThreads; ++i) {
      block.threads[i].received = block.threads[i ^ block.threads[i].distance].offered;
      block.threads[i].wait = Wait::Nothing;
    }
    released = true;
  }
  return released;
}

// Until it ends, or waits for another block or the host.
void run_block(Block& block) {
  std::ranges::copy(block.shared, grid.kernel.shared.begin());
  position.seen = block.seen;
  for (grid.has_slept = false; !grid.has_failed;) {
    for (position.thread = 0; position.thread < grid.thread_count && !grid.has_failed; ++position.thread)
      if (current().wait == Wait::Nothing) resume(current());
    if (grid.has_slept || grid.wants_host || grid.has_failed) break;
    grid.sleeps = 0;
    block.is_done = all_wait(block, 0, grid.thread_count, Wait::Exited);
    if (block.is_done) break;
    if (!release_waiters(block)) report("a barrier or shuffle that not every thread reaches");
  }
  block.seen = position.seen;
  std::ranges::copy(grid.kernel.shared, block.shared.begin());
}

}  // namespace

void start_grid(const Kernel& kernel, unsigned blocks, unsigned threads, void* parameter) {
  grid.kernel = kernel;
  grid.parameter = parameter;
  grid.block_count = blocks;
  grid.thread_count = threads;
  std::array<std::uint32_t, kMultiprocessors> epochs{};  // A launch sees all that came before it.
  for (unsigned b = 0; b < kMultiprocessors; ++b) epochs[b] = grid.blocks[b].seen[b] + 1;
  for (position.block = 0; position.block < kMultiprocessors; ++position.block) {
    Block& block = grid.blocks[position.block];
    block.seen = epochs;
    block.is_done = position.block >= blocks;
    if (block.is_done) continue;
    block.shared.assign(kernel.shared.size(), '\xff');
    for (position.thread = 0; position.thread < threads; ++position.thread) {
      if (position.thread == block.threads.size()) create(block.threads.emplace_back());
      current().wait = Wait::Nothing;
    }
  }
}

Progress advance_grid() {
  const auto is_done = [] { return std::ranges::all_of(grid.blocks, &Block::is_done); };
  if (is_done() || grid.has_failed) return grid.has_failed ? Progress::Failed : Progress::Finished;
  expose_device_memory(&grid.kernel);
  for (grid.wants_host = false; !is_done() && !grid.wants_host && !grid.has_failed;) {
    for (position.block = 0; position.block < grid.block_count && !grid.wants_host; ++position.block)
      if (!grid.blocks[position.block].is_done) run_block(grid.blocks[position.block]);
    if (++grid.sleeps > kMaxFruitlessSleeps && !grid.wants_host) report("a deadlock between blocks");
    if (grid.wants_host) grid.sleeps = 0;
  }
  expose_device_memory(nullptr);
  return grid.has_failed ? Progress::Failed : is_done() ? Progress::Finished : Progress::Running;
}

void yield_to_host() {
  grid.wants_host = true;
  suspend(Wait::Nothing);
}

void fault(const std::string& what) {
  report(what);
  for (;;) suspend(Wait::Exited);
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): builtins.cuh declares these.
extern "C" {
unsigned sim_thread() { return position.thread; }
unsigned sim_block() { return position.block; }
unsigned sim_blocks() { return grid.block_count; }

std::uint64_t sim_shuffle_xor(unsigned mask, std::uint64_t value, int distance) {
  if (mask != ~0U || distance < 0 || distance >= static_cast<int>(kWarpThreads))
    fault("a shuffle that is not modelled");
  current().offered = value;
  current().distance = distance;
  suspend(Wait::Shuffle);
  return current().received;
}

void __syncthreads() { suspend(Wait::Barrier); }

// Publishes what this block did before its last barrier, and sees what the others have published.
void __threadfence() {
  grid.blocks[position.block].fenced = position.seen[position.block];
  for (unsigned b = 0; b < kMultiprocessors; ++b) position.seen[b] = std::max(position.seen[b], grid.blocks[b].fenced);
}

void sim_sleep(unsigned) {
  grid.has_slept = true;
  suspend(Wait::Nothing);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

}  // namespace msc::cuda::sim
