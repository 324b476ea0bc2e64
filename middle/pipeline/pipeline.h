// The one list of passes between the specializer and a back end, and the loop that runs it. Dumps, timings, help text
// and the verifier's blame all come from the list.
//
// A *pass* rewrites a module. A *stage* is a documented form of the IR, which a run of consecutive passes leads to.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string_view>
#include <vector>

#include "middle/ir/ir.h"
#include "middle/ir/target.h"

namespace msc::pipeline {

enum class Stage : std::uint8_t { Specialize, Grad, Renormalize, Fuse, Plan };
inline constexpr std::array<std::string_view, 5> kStageNames{"specialize", "grad", "renormalize", "fuse", "plan"};

inline std::string_view name_of(Stage stage) { return kStageNames[static_cast<std::size_t>(stage)]; }

// The stage of that name, or the one that the pass of that name leads to. Any other name gives the first.
Stage stage_of(std::string_view name);

// In the order in which they run.
std::vector<std::string_view> pass_names();

using ir::Target;

struct Options {
  Target target = Target::Cpu;
  bool verify = std::getenv("MSC_VERIFY") != nullptr;  // After every pass.
  bool check_nan = false;      // Also turns checkpointing off, so that a loop's trips keep their numbers.
  bool force_reverse = false;  // Take no gradient in forward mode, which serves to check one mode against the other.
  std::int64_t tape_budget = std::int64_t{256} << 20;  // In bytes, for one loop.

  // Whether the target has a faster way than a matrix product for a convolution of so many multiply-adds.
  std::function<bool(std::int64_t multiply_adds)> accepts_convolution;

  // Optional observers. A stage is reported even if none of its passes serves the target.
  std::function<void(std::string_view pass, double seconds)> after_pass;
  std::function<void(Stage, const ir::Module&)> after_stage;
};

// Runs the passes that serve the target, through the stage or else the pass that `until` names. It always starts at
// the top of the list, whose first passes undo the last ones, so saved IR need not be trusted to say how far it has
// come, or for which target. Throws ir::OpError for what cannot be compiled.
void run(ir::Module& module, const Options& options, std::string_view until = kStageNames.back());

// Runs one of pass_names() alone, whatever the target, and verifies its result. Throws ir::OpError as `run` does, and
// if the module is not yet in the form that the pass takes.
void run_alone(ir::Module& module, const Options& options, std::string_view name);

}  // namespace msc::pipeline
