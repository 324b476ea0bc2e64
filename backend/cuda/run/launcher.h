// Starts a program's kernel, and the library calls that it stops for. Those with fixed arguments are nodes of a graph,
// so that the host need not wait between them. Straight-line code is
//
//   kernel; call; kernel; call; kernel
//
// and other code has a branch for each chain of calls, in a loop that ends when the kernel wants none:
//
//   kernel; steer; while { if { call; kernel; call; kernel; steer }  if { call; kernel; steer } }
//
// Where there is no graph, the host makes each call.
#pragma once

#include "backend/cuda/cuda.h"
#include "backend/cuda/emit/emit.h"
#include "backend/cuda/run/memory.h"

namespace msc::cuda {

// Where a run's Machine and fixed memory are. They are the same for each call of a program,
// unless that call is made from within another.
struct Addresses {
  Address machine = 0;
  Address fixed = 0;
};

class Launcher {
 public:
  Launcher(const Emitted& emitted, const Options& options);

  // The first time, makes the graph for these addresses. That overwrites the fixed memory.
  void prepare(const Addresses& addresses);

  void launch(const Addresses& addresses, bool is_start) const;
  void call_library(std::size_t number, const runtime::Word* words, const Addresses& addresses, CUstream stream) const;

 private:
  using Graph = std::shared_ptr<CUgraph_st>;

  Graph capture(FunctionRef<void(CUstream)> enqueue) const;
  void enqueue_chain(const std::vector<std::size_t>& chain, CUstream stream) const;
  Graph make_conditional();

  Gpu& gpu_ = Gpu::open();
  const Emitted& emitted_;
  const Options& options_;
  Kernel kernel_;
  Addresses addresses_;  // Those that the graph was made for.
  Allocation steering_;
  Graph graph_;
  std::shared_ptr<CUgraphExec_st> executable_;
};

}  // namespace msc::cuda
