#include "middle/pipeline/pipeline.h"

#include <array>
#include <chrono>
#include <cstdlib>

#include "middle/fuse/fuse.h"
#include "middle/grad/grad.h"
#include "middle/ops/verify.h"
#include "middle/passes/defer_products.h"
#include "middle/passes/hoist_transposes.h"
#include "middle/passes/nan_checks.h"
#include "middle/passes/split_complex.h"
#include "middle/passes/squared_lengths.h"
#include "middle/passes/ties.h"
#include "middle/renormalize/renormalize.h"
#include "support/bug.h"

namespace msc::pipeline {
namespace {

struct Pass {
  std::string_view name;
  void (*run)(ir::Module&);  // Null where the stage leaves the IR as it is.
};

void expand_transformations(ir::Module& module) {
  ir::split_complex(module);
  ir::resolve_ties(module);
  smooth_squared_lengths(module);
  grad::Options chosen{.force_reverse = options().grad_mode == GradMode::Reverse};
  if (!options().check_nan) chosen.tape_budget = options().tape_budget;
  grad::expand_transformations(module, chosen);
}

void renormalize_and_check(ir::Module& module) {
  renormalize::renormalize(module);
  if (options().check_nan) add_nan_checks(module);
}

void arrange_and_fuse(ir::Module& module) {
  const bool has_deferred = renormalize::defer_products(module);
  if (renormalize::hoist_transposes(module) || has_deferred) renormalize::renormalize(module);
  fuse::fuse(module);
}

// In the order of Stage.
constexpr std::array kPasses{
    Pass{"specialize", nullptr},
    Pass{"grad", expand_transformations},
    Pass{"renormalize", renormalize_and_check},
    Pass{"fuse", arrange_and_fuse},
    Pass{"plan", nullptr},
};

constexpr auto kNames = [] {
  std::array<std::string_view, kPasses.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = kPasses[i].name;
  return names;
}();

void finish(Stage stage, const ir::Module& module, double seconds) {
  if (options().observer) options().observer(stage, module, seconds);
  if (!options().verify) return;
  try {
    ir::verify(module);
  } catch (const ir::OpError& error) {
    bug("invalid IR after " + std::string(name_of(stage)) + ": " + error.message);
  }
}

}  // namespace

std::span<const std::string_view> stage_names() { return kNames; }

std::string_view name_of(Stage stage) { return kNames[static_cast<std::size_t>(stage)]; }

std::optional<Stage> stage_named(std::string_view name) {
  for (std::size_t i = 0; i < kNames.size(); ++i)
    if (kNames[i] == name) return static_cast<Stage>(i);
  return std::nullopt;
}

Options& options() {
  static Options settings{.verify = std::getenv("MSC_VERIFY") != nullptr};
  return settings;
}

void run(ir::Module& module, Stage until, Stage from) {
  using Clock = std::chrono::steady_clock;
  finish(from, module, 0);
  for (auto i = static_cast<std::size_t>(from) + 1; i <= static_cast<std::size_t>(until); ++i) {
    const Clock::time_point start = Clock::now();
    if (kPasses[i].run) kPasses[i].run(module);
    finish(static_cast<Stage>(i), module, std::chrono::duration<double>(Clock::now() - start).count());
  }
}

}  // namespace msc::pipeline
