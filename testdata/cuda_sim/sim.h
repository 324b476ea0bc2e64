// What the parts of the stand-in share. docs/cuda.md says what it models and what it rejects. Its exported functions
// are defined in the global namespace, where the compiler holds each to the prototype in NVIDIA's header.
#pragma once

#include <cuda.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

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

// driver.cpp
int setting(const char* name, int otherwise);
bool is_broken(std::string_view call);  // Whether MSC_SIM_BROKEN names it.
void log(const char* event, std::size_t amount);

// streams.cpp. Work runs when the host waits for it, or goes into the graph that the stream is capturing.
CUresult enqueue(CUstream stream, std::function<void()> work);
CUresult drain();
bool is_capturing(CUstream stream);
int current_device();

// grid.cpp
struct Kernel {
  void (*entry)(void*);
  std::span<char> shared;
  std::span<const char> constants;
};
enum class Progress : std::uint8_t { Running, Finished, Failed };
void start_grid(const Kernel& kernel, unsigned blocks, unsigned threads, void* parameter);
Progress advance_grid();  // Stops early when the kernel reads the host's memory. With none started, it has finished.
void yield_to_host();
[[noreturn]] void fault(const std::string& what);  // Ends the kernel.

// memory.cpp
std::uintptr_t allocate_device(std::size_t bytes);  // 0 if it is full.
std::size_t free_device_bytes();
void* allocate_mapped(std::size_t bytes);
bool is_mapped(const void* pointer);
char* host_view(std::uintptr_t address, std::size_t bytes);  // Null unless all of it is allocated.
void expose_device_memory(const Kernel* kernel);             // At its own addresses, while a kernel runs.

template <class T>
T* host_view(const T* pointer, std::size_t count) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  return address % sizeof(T) == 0 ? reinterpret_cast<T*>(host_view(address, count * sizeof(T))) : nullptr;
}

// What a tensor core makes of a factor.
inline float as_tf32(float x) { return std::bit_cast<float>((std::bit_cast<std::uint32_t>(x) + 0x1000) & ~0x1fffU); }

}  // namespace msc::cuda::sim
