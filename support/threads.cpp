#include "support/threads.h"

#include <immintrin.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>
#include <system_error>
#include <thread>

#include "support/cgroup.h"

namespace msc {
namespace {

constexpr int kMaxThreads = 256;
constexpr auto kSpinTime = std::chrono::microseconds(300);
constexpr int kSpinsPerCheck = 128;
constexpr unsigned kFloatErrors = _MM_EXCEPT_INVALID | _MM_EXCEPT_DIV_ZERO | _MM_EXCEPT_OVERFLOW | _MM_EXCEPT_UNDERFLOW;

// The CPUs that the least of the cgroups' quotas amounts to, rounded up.
int quota_cpus() {
  std::int64_t cpus = kMaxThreads;
  for (const std::string& folder : cgroup_folders("cpu")) {
    std::int64_t quota = 0, period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cpus = std::min(cpus, (quota + period - 1) / period);
  }
  return static_cast<int>(cpus);
}

// The processes that mpirun starts on one machine share its CPUs.
int share_of_cpus() {
  const char* ranks = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  if (!ranks) return quota_cpus();
  const int cpus = std::min(static_cast<int>(std::thread::hardware_concurrency()), quota_cpus());
  return static_cast<int>(std::max(cpus / std::max(std::strtol(ranks, nullptr, 10), 1L), 1L));
}

int available_cpus() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? std::min(CPU_COUNT(&allowed), share_of_cpus()) : 1;
}

// The caller takes tasks from the front and workers from the back, so data tends to stay in one core's cache from one
// kernel to the next. The caller waits only for tasks that were taken: a worker that is slow to wake delays nothing.
class Pool {
 public:
  int size() {
    if (size_ == 0) size_ = available_cpus();
    return size_;
  }
  void resize(int size) { size_ = std::clamp(size, 1, kMaxThreads); }

  // False if the pool is in use.
  bool run(std::uint32_t count, const FunctionRef<void(std::int64_t)>& task) {
    if (busy_.exchange(true, std::memory_order_acquire)) return false;
    start_workers(std::min<int>(size(), static_cast<int>(count)) - 1);
    task_ = &task;
    finished_.store(0, std::memory_order_relaxed);
    range_.store({0, count});
    if (sleepers_.load() > 0) {
      wakeups_.fetch_add(1);
      wakeups_.notify_all();
    }
    while (run_one(/*from_front=*/true)) continue;
    for (int spins = 1; finished_.load(std::memory_order_acquire) != count; ++spins)
      spins % kSpinsPerCheck == 0 ? std::this_thread::yield() : _mm_pause();
    if (float_errors_.load(std::memory_order_relaxed) != 0) _mm_setcsr(_mm_getcsr() | float_errors_.exchange(0));
    busy_.store(false, std::memory_order_release);
    return true;
  }

 private:
  struct alignas(8) Range {
    std::uint32_t begin;
    std::uint32_t end;
  };

  bool run_one(bool from_front) {
    Range range = range_.load();
    do {
      if (range.begin == range.end) return false;
    } while (!range_.compare_exchange_weak(
        range, from_front ? Range{range.begin + 1, range.end} : Range{range.begin, range.end - 1}));
    (*task_)(from_front ? range.begin : range.end - 1);
    if (const unsigned flags = from_front ? 0 : _mm_getcsr(); (flags & kFloatErrors) != 0) {
      float_errors_.fetch_or(flags & kFloatErrors, std::memory_order_relaxed);
      _mm_setcsr(flags & ~kFloatErrors);
    }
    finished_.fetch_add(1, std::memory_order_release);
    return true;
  }

  bool has_work_for(int worker) const {
    const Range range = range_.load();
    return range.begin != range.end && worker + 1 < size_.load(std::memory_order_relaxed);
  }

  void wait_for_work(int worker) {
    const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
    for (int spins = 1; !has_work_for(worker); ++spins) {
      _mm_pause();
      if (spins % kSpinsPerCheck != 0) continue;
      if (std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
        continue;
      }
      const std::uint32_t seen = wakeups_.load();
      ++sleepers_;
      if (!has_work_for(worker)) wakeups_.wait(seen);
      --sleepers_;
      return;
    }
  }

  // Workers block every signal, so that handlers run on the program's own thread.
  void start_workers(int count) {
    if (workers_ >= count) return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    try {
      for (; workers_ < count; ++workers_) {
        std::thread([this, worker = workers_] {
          _mm_setcsr(_mm_getcsr() & ~kFloatErrors);  // A thread inherits them.
          while (true)
            if (!has_work_for(worker) || !run_one(/*from_front=*/false)) wait_for_work(worker);
        }).detach();
      }
    } catch (const std::system_error&) {
      size_ = workers_ + 1;
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }

  alignas(64) std::atomic<Range> range_{Range{0, 0}};
  const FunctionRef<void(std::int64_t)>* task_ = nullptr;
  std::atomic<int> size_ = 0;
  alignas(64) std::atomic<std::uint32_t> finished_ = 0;
  std::atomic<unsigned> float_errors_ = 0;  // The flags that workers have raised in this run.
  alignas(64) std::atomic<std::uint32_t> wakeups_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::atomic<bool> busy_ = false;
  int workers_ = 0;
};

constinit Pool pool;

}  // namespace

int thread_count() { return pool.size(); }

void set_thread_count(int count) { pool.resize(count); }

void parallel_for(std::int64_t count, FunctionRef<void(std::int64_t)> task) {
  if (count > 1 && pool.size() > 1 && pool.run(static_cast<std::uint32_t>(count), task)) return;
  for (std::int64_t i = 0; i < count; ++i) task(i);
}

}  // namespace msc
