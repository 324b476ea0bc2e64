// scripts/sanitize also runs these under ThreadSanitizer, so the tasks share nothing but what the pool orders.
#include "support/threads.h"

#include <doctest/doctest.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <thread>
#include <vector>

namespace msc {
namespace {

// Each round reads what the last one wrote, on whichever thread that was.
bool counts_rounds(std::size_t tasks, int rounds) {
  std::vector<int> counts(tasks);
  for (int round = 0; round < rounds; ++round)
    parallel_for(std::ssize(counts), [&](std::int64_t task) { ++counts[(task + round) % tasks]; });
  return counts == std::vector(tasks, rounds);
}

TEST_CASE("each task runs once, whatever the number of threads") {
  for (const int threads : {1, 2, 5, 3}) {
    set_thread_count(threads);
    for (const std::size_t tasks : {0, 1, 2, 7, 300}) CHECK(counts_rounds(tasks, 100));
  }
}

TEST_CASE("workers that have gone to sleep take part again") {
  set_thread_count(2);
  CHECK(counts_rounds(8, 1));
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::vector<std::thread::id> runners(2);
  for (int attempt = 0; attempt < 1000 && runners[0] == runners[1]; ++attempt) {
    parallel_for(2, [&](std::int64_t task) {
      runners[task] = std::this_thread::get_id();
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    });
  }
  CHECK(runners[0] != runners[1]);
}

TEST_CASE("the caller sees a floating-point error that a worker met, once") {
  set_thread_count(2);
  const auto overflows_after_dividing_by = [caller = std::this_thread::get_id()](double divisor) {
    std::feclearexcept(FE_ALL_EXCEPT);
    std::atomic<double> quotient = 0;
    parallel_for(2, [&](std::int64_t /*task*/) {
      if (std::this_thread::get_id() != caller) quotient = 1e300 / divisor;
      while (quotient == 0) std::this_thread::yield();
    });
    return std::fetestexcept(FE_OVERFLOW) != 0;
  };
  CHECK(overflows_after_dividing_by(1e-300));
  CHECK_FALSE(overflows_after_dividing_by(3));
}

TEST_CASE("a task may start parallel work of its own") {
  set_thread_count(4);
  std::vector<int> right(16);
  parallel_for(std::ssize(right), [&](std::int64_t task) { right[task] = counts_rounds(5, 10) ? 1 : 0; });
  CHECK(right == std::vector(16, 1));
}

TEST_CASE("several threads may call at once") {
  set_thread_count(3);
  std::vector<int> right(4);
  {
    std::vector<std::jthread> callers;
    for (int& result : right) callers.emplace_back([&result] { result = counts_rounds(9, 300) ? 1 : 0; });
  }
  CHECK(right == std::vector(4, 1));
}

}  // namespace
}  // namespace msc
