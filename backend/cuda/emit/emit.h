// Turns a bufferized module into CUDA C++, and lists what the host needs to run it. Scalar code and control flow become
// the code of one *control thread*. Each kernel becomes a *job*, which that thread hands to a team of others:
//
//   loop {                          for (;;) {
//     test %more                      if (!v3) break;
//     %y = kernel(%x) { tanh }        job.in0_ = ...; job.out1_ = ...;
//     ...                             frame.label = 1; return start_job(m, 0, 4096);
//   }                               resume1:; ... }
//
// So a function is a coroutine: it returns whenever it *waits*, for a job, a callee, a library or the host.
#pragma once

#include <map>
#include <set>
#include <string>

#include "backend/cuda/emit/library_call.h"
#include "backend/runtime/program.h"
#include "middle/ir/walk.h"

namespace msc::cuda {

struct Emitted {
  std::string source;
  runtime::Image image;
  std::size_t words = 0;               // How many must follow the Machine, to carry values.
  std::int64_t most_points = 0;        // The size of the largest job that a team runs.
  std::int64_t fixed_bytes = 0;        // The entry's frame slots, and then the bounce buffers of one library call.
  std::set<std::size_t> destinations;  // The results that it makes directly in allocations of the host.

  std::vector<LibraryCall> calls;
  // Runs of calls in which each is sure to be followed by the next, unless the run fails.
  std::vector<std::vector<std::size_t>> chains;
  bool is_straight = false;  // There is one chain, which each call starts with and passes once.
};

Emitted emit(const ir::Module& module, const LibraryPolicy& policy);

// What the functions of a module add to as they are emitted.
struct Unit {
  const ir::Module& module;
  const LibraryPolicy& policy;
  const bool has_polls = ir::has_polls(module);
  Emitted emitted;
  std::int64_t bounce_start = 0;
  bool may_have_stopped = false;  // Whether the code so far may wait for a library or the host.

  std::string frames;
  std::string jobs;
  std::string functions;
  std::map<std::string, int> job_numbers;  // By their text, so that equal jobs are compiled once.
  std::set<int> team_jobs;
};

void emit_function(Unit& unit, std::size_t index);

}  // namespace msc::cuda
