// A module as CUDA C++, with what the host needs to run it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "backend/runtime/program.h"

namespace msc::cuda {

inline constexpr const char* kEntryKernel = "msc_main";

// How many threads the program can use.
enum class Width : std::uint8_t { Thread, Block, Grid };

struct Emitted {
  std::string source;
  runtime::Image image;
  std::size_t words = 0;  // How many follow the Machine.
  Width width = Width::Thread;
};

Emitted emit(const ir::Module& module);

// What the functions of a module add to as they are emitted.
struct Unit {
  const ir::Module& module;
  Emitted emitted;

  std::string frames;
  std::string jobs;
  std::string functions;
  std::map<std::string, int> job_numbers;  // By their text, so that equal jobs are compiled once.
  std::set<int> team_jobs;
};

void emit_function(Unit& unit, std::size_t index);

}  // namespace msc::cuda
