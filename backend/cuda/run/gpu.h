// The one GPU that a process uses. Work goes on one stream, which the copies to and from the host wait for.
#pragma once

#include <cuda.h>

#include <memory>
#include <span>
#include <string>

#include "backend/cuda/run/compiler.h"
#include "support/function_ref.h"

namespace msc::cuda {

using Address = CUdeviceptr;

const Library& driver();
#define MSC_DRIVER(name) MSC_FUNCTION(driver(), name)

// Throws OpError, which says that `what` failed, unless the driver's result is success.
void check(CUresult result, const char* what);

// A program's kernel, and the shape of its launch.
struct Kernel {
  std::shared_ptr<CUmod_st> module;
  CUfunction function = nullptr;
  unsigned blocks = 1;
  unsigned threads = 1;
};

// A call that fails throws OpError.
class Gpu {
 public:
  static Gpu& open();  // The first call starts the driver, and makes the context.

  CUcontext context() const { return context_; }
  CUstream stream() const { return stream_; }
  CUstream capture_stream() const { return capture_stream_; }
  int major() const { return driver_version_ / 1000; }
  bool has_conditional_nodes() const;

  std::string description() const;
  std::size_t free_bytes() const;
  Address allocate(std::size_t bytes) const;  // Until exit.

  // For a library, during one call.
  struct Workspace {
    Address address = 0;
    std::size_t bytes = 0;
  };
  const Workspace& workspace();

  void upload(Address target, const void* source, std::size_t bytes) const;
  void download(void* target, Address source, std::size_t bytes) const;
  void copy(Address target, Address source, std::size_t bytes) const;

  // With threads enough for jobs of this many points.
  Kernel load(const std::string& source, std::int64_t most_points) const;
  void launch(const Kernel& kernel, Address parameter, CUstream stream) const;

  // Copies the state up, has `enqueue` put work on the stream, and waits for the state to come down again. Meanwhile it
  // passes Ctrl-C on, to the flag at `interrupt_address`.
  void round_trip(Address state, std::span<std::byte> copy, FunctionRef<void()> enqueue);
  Address interrupt_address() const { return interrupt_address_; }

 private:
  Gpu();
  void wait() const;
  int attribute(CUdevice_attribute which) const;

  int driver_version_ = 0;  // 12040 for CUDA 12.4.
  CUdevice device_ = 0;
  int capability_ = 0;
  std::string name_;
  CUcontext context_ = nullptr;
  CUstream stream_ = nullptr;
  CUstream capture_stream_ = nullptr;  // Capturing a blocking stream would forbid libraries all use of the default one.
  std::span<std::byte> pinned_;
  Workspace workspace_;
  std::unique_ptr<Compiler> compiler_;
  volatile int* interrupt_ = nullptr;
  Address interrupt_address_ = 0;
};

}  // namespace msc::cuda
