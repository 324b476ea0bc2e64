// A module as CUDA C++, with what the host needs to run it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "backend/cuda/calls.h"
#include "backend/runtime/program.h"
#include "middle/ir/walk.h"

namespace msc::cuda {

struct Emitted {
  std::string source;
  runtime::Image image;
  std::size_t words = 0;               // How many follow the Machine.
  std::int64_t most_points = 0;        // Of a job that threads share.
  std::int64_t fixed_bytes = 0;        // The entry's planned buffers, and then room to stage a library call.
  std::set<std::size_t> destinations;  // The results that it may make in blocks of the host's.

  std::vector<LibraryCall> calls;
  // Runs of calls in which each is sure to be followed by the next, unless the run fails.
  std::vector<std::vector<std::size_t>> chains;
  bool is_straight = false;  // There is one chain, which each call starts with and passes once.
};

Emitted emit(const ir::Module& module, const Offer& offer);

// What the functions of a module add to as they are emitted.
struct Unit {
  const ir::Module& module;
  const Offer& offer;
  const bool has_polls = ir::has_polls(module);
  Emitted emitted;
  std::int64_t staging_start = 0;
  bool may_have_stopped = false;  // For a library or the host, in the code so far.

  std::string frames;
  std::string jobs;
  std::string functions;
  std::map<std::string, int> job_numbers;  // By their text, so that equal jobs are compiled once.
  std::set<int> team_jobs;
};

void emit_function(Unit& unit, std::size_t index);

}  // namespace msc::cuda
