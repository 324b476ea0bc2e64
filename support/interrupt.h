// The flag that Ctrl-C sets. Whatever can run for long polls it, and raises KeyboardInterrupt.
#pragma once

#include <atomic>
#include <cstdint>

namespace msc {

// Lock-free, so a signal handler may store to it and compiled code may load it as a plain int32.
inline std::atomic<std::int32_t> interrupt_flag{0};

// Whether an interrupt is pending. If so it is cleared, and the caller must raise it.
inline bool take_interrupt() {
  return interrupt_flag.load(std::memory_order_relaxed) != 0 && interrupt_flag.exchange(0) != 0;
}

}  // namespace msc
