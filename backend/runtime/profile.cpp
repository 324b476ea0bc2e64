#include "backend/runtime/profile.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>
#include <unordered_map>
#include <utility>

namespace msc::runtime {
namespace {

constexpr auto kInterval = std::chrono::microseconds(200);

struct Profiler {
  std::vector<std::vector<Share>> marks{{}};
  std::unordered_map<std::int64_t, double> seconds;  // By mark.
  std::atomic<bool> stops = false;
  std::thread sampler;
};

constinit std::int64_t position = 0;
constinit Profiler* profiler = nullptr;

void sample(Profiler& state) {
  using Clock = std::chrono::steady_clock;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  for (Clock::time_point before = Clock::now(); !state.stops;) {
    std::this_thread::sleep_for(kInterval);
    const Clock::time_point now = Clock::now();
    state.seconds[std::atomic_ref(position).load(std::memory_order_relaxed)] +=
        std::chrono::duration<double>(now - before).count();
    before = now;
  }
}

}  // namespace

void start_profiler() {
  profiler = new Profiler;
  profiler->sampler = std::thread(sample, std::ref(*profiler));
}

bool is_profiling() { return profiler != nullptr; }

std::int64_t add_profile_mark(std::vector<Share> shares) {
  profiler->marks.push_back(std::move(shares));
  return std::ssize(profiler->marks) - 1;
}

std::int64_t* profile_position() { return &position; }

std::vector<Share> stop_profiler() {
  profiler->stops = true;
  profiler->sampler.join();
  std::vector<Share> times;
  for (const auto& [mark, seconds] : profiler->seconds) {
    double total = 0;
    for (const Share& share : profiler->marks[mark]) total += share.amount;
    for (const Share& share : profiler->marks[mark]) times.push_back({share.location, seconds * share.amount / total});
  }
  delete std::exchange(profiler, nullptr);
  return times;
}

}  // namespace msc::runtime
