// The one list of passes between the specializer and a back end. Dumps, timings and help text all come from it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "middle/ir/ir.h"

namespace msc::pipeline {

// A module is at a stage once the pass of that name has run.
enum class Stage : std::uint8_t { Specialize, Grad, Renormalize, Fuse, Plan };

std::span<const std::string_view> stage_names();  // In the order of Stage.
std::string_view name_of(Stage stage);
std::optional<Stage> stage_named(std::string_view name);

// Which sweep computes a gradient. Forcing one serves to check it against the other.
enum class GradMode : std::uint8_t { Automatic, Reverse };

struct Options {
  bool verify = false;     // After every pass. The default is whether MSC_VERIFY is set.
  bool check_nan = false;  // Also turns checkpointing off, so that trips keep their numbers.
  GradMode grad_mode = GradMode::Automatic;
  std::int64_t tape_budget = std::int64_t{256} << 20;  // In bytes, for one loop.

  // Called with the module as it arrives, and then after each pass with the time that the pass took.
  std::function<void(Stage, const ir::Module&, double seconds)> observer;
};

// The settings of the process, which every executor uses. The driver sets them from its flags.
Options& options();

// Runs the passes after `from`, up to and including `until`. Up to Renormalize, a pass leaves the output of any
// later stage meaning the same, so a module of unknown stage may start from Specialize. Throws ir::OpError for
// what cannot be compiled.
void run(ir::Module& module, Stage until, Stage from = Stage::Specialize);

}  // namespace msc::pipeline
