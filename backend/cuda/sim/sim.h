// What the parts of the stand-in share. docs/cuda.md says what it models and what it rejects.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace msc::cuda::sim {

inline constexpr unsigned kMultiprocessors = 3;  // Each holds one block. An odd number finds more mistakes.
inline constexpr unsigned kMaxBlockThreads = 1024;
inline constexpr std::size_t kDeviceBytes = std::size_t{2} << 30;

// The thread that is running. A block's epoch counts its barriers, and `seen` holds for each block the last
// epoch whose writes this one may read.
struct Position {
  unsigned block = 0;
  unsigned thread = 0;
  std::array<std::uint32_t, kMultiprocessors> seen{};
  std::span<char> stack;
};
extern Position position;

// grid.cpp
struct Kernel {
  void (*entry)(void*);
  std::span<char> shared;
  std::span<const char> constants;
};
enum class Progress : std::uint8_t { Running, Finished, Failed };
void start_grid(const Kernel& kernel, unsigned blocks, unsigned threads, void* parameter);
Progress advance_grid();  // Stops early when the kernel reads the host's memory.
void yield_to_host();
[[noreturn]] void fault(const std::string& what);  // Ends the kernel.

// memory.cpp
std::uintptr_t allocate_device(std::size_t bytes);  // 0 if it is full.
std::size_t free_device_bytes();
void* allocate_mapped(std::size_t bytes);
bool is_mapped(const void* pointer);
char* host_view(std::uintptr_t address, std::size_t bytes);  // Null unless all of it is allocated.
void expose_device_memory(const Kernel* kernel);             // At its own addresses, while a kernel runs.

}  // namespace msc::cuda::sim
