// What holds of every pass in the list. The golden files in testdata/golden/passes pin what each one does.
#include "middle/pipeline/pipeline.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "middle/serialize/parse.h"
#include "middle/serialize/print.h"

namespace msc::pipeline {
namespace {

const std::filesystem::path kGolden = MSC_TESTDATA "/golden/passes";

std::string read(const std::filesystem::path& path) {
  return (std::stringstream() << std::ifstream(path).rdbuf()).str();
}

Options options_for(Target target) {
  return {.target = target, .verify = true, .accepts_convolution = [](std::int64_t) { return true; }};
}

std::string passes_run(const char* file, Options options, std::string_view until = kStageNames.back()) {
  std::string names;
  options.after_pass = [&](std::string_view pass, double) { names.append(pass).append(" "); };
  ir::Module module = ir::from_text(read(kGolden / file), file);
  run(module, options, until);
  return names;
}

TEST_CASE("every pass has a golden file that runs it alone") {
  for (const std::string_view name : pass_names()) {
    const std::string pass(name);
    CAPTURE(pass);
    CHECK(read(kGolden / (pass + ".ir")).find("# ARGS: dump-ir --pass " + pass) != std::string::npos);
  }
}

TEST_CASE("a pass runs only for the targets that it serves, and a run stops where it is told") {
  const auto runs = [](std::string_view pass, Target target, const char* file = "fuse.ir") {
    return passes_run(file, options_for(target)).find(pass) != std::string::npos;
  };
  CHECK(runs("match-convolutions", Target::Cuda));
  CHECK(!runs("match-convolutions", Target::Cpu));
  CHECK(runs("defer-products", Target::Cuda));
  CHECK(!runs("fuse", Target::Reference));
  CHECK(!runs("clean-up", Target::Cpu));
  CHECK(runs("clean-up", Target::Cpu, "defer-products.ir"));

  Options options = options_for(Target::Cpu);
  CHECK(passes_run("fuse.ir", options, "specialize") == "");
  CHECK(passes_run("fuse.ir", options, "resolve-ties") == "check-unused-shapes split-complex resolve-ties ");
  CHECK(passes_run("fuse.ir", options, "renormalize").ends_with(" renormalize "));
  options.check_nan = true;
  CHECK(passes_run("fuse.ir", options, "renormalize").ends_with(" check-nan "));
}

TEST_CASE("what any pass gives reads back from text, and goes through the whole list for any target") {
  for (const auto& file : std::filesystem::directory_iterator(kGolden)) {
    for (const std::string_view pass : pass_names()) {
      INFO(file.path().string(), " after ", std::string(pass));
      ir::Module module = ir::from_text(read(file), "");
      run(module, options_for(Target::Cuda), pass);
      const std::string text = to_text(module);
      for (const Target target : {Target::Reference, Target::Cpu, Target::Cuda}) {
        ir::Module saved = ir::from_text(text, "");
        CHECK(to_text(saved) == text);
        CHECK_NOTHROW(run(saved, options_for(target)));
      }
    }
  }
}

}  // namespace
}  // namespace msc::pipeline
