#include "middle/pipeline/pipeline.h"

#include <fmt/core.h>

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
#include "middle/passes/unused_shapes.h"
#include "middle/renormalize/renormalize.h"
#include "support/bug.h"

namespace msc::pipeline {
namespace {

using enum ir::Opcode;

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

const ir::Op* find_op(const ir::Module& module, FunctionRef<bool(const ir::Op&)> matches) {
  for (const ir::Function& function : module.functions)
    for (const ir::OpId id : find_ops(function, matches)) return &function[id];
  return nullptr;
}

bool every_target(const Run& /*run*/) { return true; }
bool cpu_and_cuda(const Run& run) { return run.options.target != Target::Reference; }
bool cuda_only(const Run& run) { return run.options.target == Target::Cuda; }
bool if_checking_nans(const Run& run) { return run.options.check_nan; }
bool if_untidy(const Run& run) { return run.is_untidy; }

// Only saved IR arrives with what the last two stages make.
bool if_lowered(const Run& run) {
  const auto is_lowered = [](const ir::Op& op) { return op.code == Kernel || bufferize::is_buffer_op(op); };
  return find_op(run.module, is_lowered) != nullptr;
}

bool if_convolving(const Run& run) {
  return find_op(run.module, [](const ir::Op& op) { return op.code == Convolution; }) != nullptr;
}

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
    {"erase-buffers",       Stage::Grad,        if_lowered,       tidy<bufferize::erase>},
    {"expand-convolutions", Stage::Grad,        if_convolving,    tidy<passes::expand_convolutions>},
    {"check-unused-shapes", Stage::Grad,        every_target,     tidy<passes::check_unused_shapes>},
    {"split-complex",       Stage::Grad,        every_target,     tidy<passes::split_complex>},
    {"resolve-ties",        Stage::Grad,        every_target,     tidy<passes::resolve_ties>},
    {"smooth-lengths",      Stage::Grad,        every_target,     tidy<passes::smooth_squared_lengths>},
    {"grad",                Stage::Grad,        every_target,     expand_transformations},
    {"renormalize",         Stage::Renormalize, every_target,     tidy<renormalize::renormalize>},
    {"check-nan",           Stage::Renormalize, if_checking_nans, tidy<passes::add_nan_checks>},
    {"match-convolutions",  Stage::Fuse,        cuda_only,        match_convolutions},  // While the products are whole.
    {"defer-products",      Stage::Fuse,        cpu_and_cuda,     untidy<passes::defer_products>},
    {"hoist-transposes",    Stage::Fuse,        cpu_and_cuda,     untidy<passes::hoist_transposes>},
    {"clean-up",            Stage::Fuse,        if_untidy,        tidy<renormalize::renormalize>},
    {"fuse",                Stage::Fuse,        cpu_and_cuda,     tidy<fuse::fuse>},
    {"bufferize",           Stage::Plan,        every_target,     bufferize},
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
  const auto require_none = [&](std::string_view remover, FunctionRef<bool(const ir::Op&)> matches) {
    if (const ir::Op* op = find_op(module, matches)) {
      throw ir::OpError{
          "ValueError",
          fmt::format("the pass {} cannot take '{}', which the pass {} removes", name, name_of(op->code), remover),
          op->location};
    }
  };
  if (&pass != kPasses) {
    require_none(kPasses[0].name, [](const ir::Op& op) {
      return bufferize::is_buffer_op(op) || (op.code == Kernel && !op.operands.empty());
    });
  }
  if (pass.stage > Stage::Grad && pass.rewrite != tidy<renormalize::renormalize>) {
    require_none("grad", [](const ir::Op& op) {
      return op.code == Grad || op.code == Jvp || op.code == Map || op.code == Custom ||
             primitive(op.code).is(ir::kGradientMarker);
    });
  }
  Run run{module, options};
  run_timed(pass, run);
  verify_after(name, run);
}

}  // namespace msc::pipeline
