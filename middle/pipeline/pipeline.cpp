#include "middle/pipeline/pipeline.h"

#include <algorithm>
#include <chrono>

#include "middle/bufferize/bufferize.h"
#include "middle/bufferize/conventions.h"
#include "middle/fuse/fuse.h"
#include "middle/grad/grad.h"
#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "middle/ops/verify.h"
#include "middle/passes/defer_products.h"
#include "middle/passes/hoist_transposes.h"
#include "middle/passes/match_convolutions.h"
#include "middle/passes/nan_checks.h"
#include "middle/passes/split_complex.h"
#include "middle/passes/squared_lengths.h"
#include "middle/passes/ties.h"
#include "middle/renormalize/renormalize.h"
#include "support/bug.h"

namespace msc::pipeline {
namespace {

// What the passes of one run share.
struct Run {
  ir::Module& module;
  const Options& options;
  bool is_untidy = false;  // A pass has left dead or foldable operations for `clean-up`.
};

struct Pass {
  std::string_view name;
  Stage stage;
  bool (*serves)(const Run&);
  void (*rewrite)(Run&);
};

bool every_target(const Run& /*run*/) { return true; }
bool cpu_and_cuda(const Run& run) { return run.options.target != Target::Reference; }
bool cuda_only(const Run& run) { return run.options.target == Target::Cuda; }
bool if_checking_nans(const Run& run) { return run.options.check_nan; }
bool if_untidy(const Run& run) { return run.is_untidy; }

template <void (*kRewrite)(ir::Module&)>
void tidy(Run& run) {
  kRewrite(run.module);
}

// For a pass that returns whether it changed the module.
template <bool (*kRewrite)(ir::Module&)>
void untidy(Run& run) {
  run.is_untidy |= kRewrite(run.module);
}

void expand_transformations(Run& run) {
  grad::Options options{.force_reverse = run.options.force_reverse};
  if (!run.options.check_nan) options.tape_budget = run.options.tape_budget;
  grad::expand_transformations(run.module, options);
}

void match_convolutions(Run& run) {
  run.is_untidy |= passes::match_convolutions(run.module, run.options.accepts_convolution);
}

void bufferize(Run& run) { bufferize::bufferize(run.module, run.options.target); }

// clang-format off
constexpr Pass kPasses[] = {
    {"split-complex",      Stage::Grad,        every_target,     tidy<passes::split_complex>},
    {"resolve-ties",       Stage::Grad,        every_target,     tidy<passes::resolve_ties>},
    {"smooth-lengths",     Stage::Grad,        every_target,     tidy<passes::smooth_squared_lengths>},
    {"grad",               Stage::Grad,        every_target,     expand_transformations},
    {"renormalize",        Stage::Renormalize, every_target,     tidy<renormalize::renormalize>},
    {"check-nan",          Stage::Renormalize, if_checking_nans, tidy<passes::add_nan_checks>},
    {"match-convolutions", Stage::Fuse,        cuda_only,        match_convolutions},  // While their products are whole.
    {"defer-products",     Stage::Fuse,        cpu_and_cuda,     untidy<passes::defer_products>},
    {"hoist-transposes",   Stage::Fuse,        cpu_and_cuda,     untidy<passes::hoist_transposes>},
    {"clean-up",           Stage::Fuse,        if_untidy,        tidy<renormalize::renormalize>},
    {"fuse",               Stage::Fuse,        cpu_and_cuda,     tidy<fuse::fuse>},
    {"bufferize",          Stage::Plan,        every_target,     bufferize},
};
// clang-format on
static_assert(std::ranges::is_sorted(kPasses, {}, &Pass::stage));

void verify_after(std::string_view name, const Run& run) {
  try {
    ir::verify(run.module);
    if (stage_of(name) == Stage::Plan) bufferize::verify_ownership(run.module, run.options.target);
  } catch (const ir::OpError& error) {
    bug("after " + std::string(name) + ": " + error.message);
  }
}

void run_timed(const Pass& pass, Run& run) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  pass.rewrite(run);
  if (run.options.after_pass)
    run.options.after_pass(pass.name, std::chrono::duration<double>(Clock::now() - start).count());
}

}  // namespace

Stage stage_of(std::string_view name) {
  if (const auto* stage = std::ranges::find(kStageNames, name); stage != kStageNames.end())
    return static_cast<Stage>(stage - kStageNames.begin());
  const Pass* pass = std::ranges::find(kPasses, name, &Pass::name);
  return pass == std::end(kPasses) ? Stage::Specialize : pass->stage;
}

std::vector<std::string_view> pass_names() {
  std::vector<std::string_view> names;
  for (const Pass& pass : kPasses) names.push_back(pass.name);
  return names;
}

void run(ir::Module& module, const Options& options, std::string_view until) {
  Run run{module, options};
  if (options.verify) verify_after(name_of(Stage::Specialize), run);
  bufferize::erase(module);
  const Pass* pass = kPasses;
  for (int number = 0; number <= static_cast<int>(stage_of(until)); ++number) {
    const auto stage = static_cast<Stage>(number);
    for (; pass != std::end(kPasses) && pass->stage == stage; ++pass) {
      if (pass->serves(run)) {
        run_timed(*pass, run);
        if (options.verify) verify_after(pass->name, run);
      }
      if (pass->name == until && until != name_of(stage)) return;
    }
    if (options.after_stage) options.after_stage(stage, module);
  }
}

void run_alone(ir::Module& module, const Options& options, std::string_view name) {
  const Pass& pass = *std::ranges::find(kPasses, name, &Pass::name);
  const auto is_for_grad = [](const ir::Op& op) {
    using enum ir::Opcode;
    return op.code == Grad || op.code == Jvp || op.code == Map || op.code == Custom || op.code == StopGradient ||
           op.code == Retie;
  };
  if (pass.stage > Stage::Grad && pass.rewrite != tidy<renormalize::renormalize>) {
    for (const ir::Function& function : module.functions)
      for (const ir::OpId id : find_ops(function, is_for_grad))
        throw ir::OpError{"ValueError",
                          "the pass " + std::string(name) + " cannot take '" + std::string(name_of(function[id].code)) +
                              "', which the pass grad removes",
                          function[id].location};
  }
  const auto is_bufferized = [](const ir::Function& function) {
    return !find_ops(function, &bufferize::is_buffer_op).empty();
  };
  if (std::ranges::any_of(module.functions, is_bufferized)) bufferize::erase(module);
  Run run{module, options};
  run_timed(pass, run);
  verify_after(name, run);
}

}  // namespace msc::pipeline
