#include "middle/bufferize/bufferize.h"

#include <doctest/doctest.h>

#include "middle/fuse/fuse.h"
#include "middle/ops/primitive.h"
#include "middle/ops/verify.h"
#include "middle/serialize/parse.h"
#include "middle/serialize/print.h"

namespace msc::bufferize {
namespace {

using doctest::Contains;
using ir::Target;

// The function takes a vector %x and a condition %c, and gives a vector.
ir::Module function_with(const std::string& body) {
  return ir::from_text("function f(%x: float32[8], %c: bool) -> (float32[8]) {\n" + body + "\n}\n", "f.ir");
}

doctest::String fault_of(const std::string& body, Target target = Target::Cpu) {
  const ir::Module module = function_with(body);
  try {
    verify_ownership(module, target);
  } catch (const ir::OpError& error) {
    return error.message.c_str();
  }
  return "";
}

}  // namespace

TEST_CASE("the verifier accepts references that are each consumed once") {
  CHECK(fault_of("yield %x") == "");
  CHECK(fault_of("%y: float32[8] = retain %x \n release %x \n yield %y") == "");
  CHECK(fault_of("release %c \n yield %x", Target::Reference) == "");
}

TEST_CASE("the verifier rejects a leak") {
  CHECK(fault_of("%y: float32[8] = retain %x \n yield %y") == Contains("an argument of type float32[8] leaks"));
  CHECK(fault_of("%y: float32[8] = alloc \n yield %x") == Contains("a result of 'alloc' of type float32[8] leaks"));
  CHECK(fault_of("yield %x", Target::Reference) == Contains("an argument of type bool leaks"));
}

TEST_CASE("the verifier rejects a double release, and a use after a release") {
  CHECK(fault_of("release %x \n release %x \n yield float32[8]{0, 0, 0, 0, 0, 0, 0, 0}") == Contains("consumed twice"));
  CHECK(fault_of("release %x \n yield %x") == Contains("consumed twice"));
  CHECK(fault_of("release %x \n %y: float32[8] = neg %x \n yield %y") == Contains("used after it was consumed"));
  CHECK(fault_of(R"(%b: float32[8] = alloc
                    release %x
                    %y: float32[8] = kernel %b {
                      %n: float32[8] = neg %x
                      yield %n
                    }
                    yield %y)") == Contains("used after it was consumed"));
}

TEST_CASE("the verifier follows every path") {
  CHECK(fault_of(R"(%y: float32[8] = if %c {
                      yield %x
                    } {
                      %b: float32[8] = alloc
                      yield %b
                    }
                    yield %y)") == Contains("an argument of type float32[8] leaks"));
  CHECK(fault_of(R"(%y: float32[8] = loop %x (%a: float32[8]) {
                      %b: float32[8] = alloc
                      test %c, %a
                      release %a
                      yield %b
                    }
                    yield %y)") == Contains("operation 'test': a result of 'alloc' of type float32[8] leaks"));
  CHECK(fault_of(R"(%b: float32[8] = alloc
                    %y: float32[8] = loop %b (%a: float32[8]) {
                      test %c, %a
                      release %a
                      yield %x
                    }
                    yield %y)") == Contains("consumed in a loop that only borrows it"));
}

TEST_CASE("the verifier keeps a frame's slots inside it") {
  CHECK(fault_of("release %x \n %s: float32[8] = frame_slot<0> \n yield %s") == Contains("escapes from the frame"));
}

TEST_CASE("erasing gives back the unfused function") {
  ir::Module module = function_with(R"(%n: float32[8] = neg %x
                                       %y: float32[8] = if %c {
                                         yield %n
                                       } {
                                         %u: float32[8] = update<1> %x, float32[1]{7}, 3
                                         yield %u
                                       }
                                       %z: float32[8] = add %x, %y
                                       yield %z)");
  const std::string before = to_text(module);
  fuse::fuse(module);
  bufferize(module, Target::Cpu);
  verify_ownership(module, Target::Cpu);
  CHECK(to_text(module).find("make_unique") != std::string::npos);
  erase(module);
  ir::verify(module);
  CHECK(to_text(module) == before);
}

}  // namespace msc::bufferize
