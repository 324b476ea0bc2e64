// The one GPU that a process uses: the first that CUDA_VISIBLE_DEVICES leaves. All work is on the default stream.
#pragma once

#include <memory>
#include <string>

#include "backend/cuda/emit.h"
#include "backend/cuda/nvrtc.h"

namespace msc::cuda {

using api::Address;

// A program's kernel, and the shape of its launch.
struct Kernel {
  std::shared_ptr<CUmod_st> module;
  api::Function function = nullptr;
  unsigned blocks = 1;
  unsigned threads = 1;
};

// Once it is open, a call that fails throws OpError.
class Gpu {
 public:
  static Gpu& open();  // Throws Unavailable.

  std::string description() const;
  std::size_t free_bytes() const;
  Address allocate(std::size_t bytes) const;  // Until exit.

  void upload(Address target, const void* source, std::size_t bytes) const;
  void download(void* target, Address source, std::size_t bytes) const;
  void copy(Address target, Address source, std::size_t bytes) const;

  Kernel load(const Emitted& emitted) const;

  // Returns when the kernel has. Meanwhile it passes Ctrl-C on, to the flag at `interrupt_address`.
  void run(const Kernel& kernel, Address machine) const;
  Address interrupt_address() const { return interrupt_address_; }

 private:
  Gpu();
  int start_driver() const;
  void require(api::Result result, const char* what) const;
  void check(api::Result result, const char* what) const;
  std::string explain(api::Result result) const;
  int attribute(int which) const;

  Library<api::Driver> driver_;
  int driver_version_;  // 12040 for CUDA 12.4.
  int device_ = 0;
  int capability_ = 0;
  std::string name_;
  std::unique_ptr<Compiler> compiler_;
  volatile int* interrupt_ = nullptr;
  Address interrupt_address_ = 0;
};

}  // namespace msc::cuda
