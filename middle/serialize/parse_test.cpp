// The text form reads back as what was printed, and bad text is refused at its place.
#include "middle/serialize/parse.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

#include "middle/ops/builder.h"
#include "middle/serialize/json.h"
#include "middle/serialize/print.h"

namespace msc::ir {
namespace {

constexpr std::string_view kSample = R"(function "<lambda>"(%0: float32[?], %1: bool) -> (float32[?], int8[9]) {
  %2: float32[?] = loop %0, undef<stack<float32[?]>> (%3: float32[?], %4: stack<float32[?]>) {
    test %1, %3
    %5: stack<float32[?]> = push %4, %3
    %6: float32[?] = slice<-1> %3, 1, 2
    yield %6, %5
  }
  if %1 {
  } {
    check @ValueError "# {}\n" false, complex64{1.0, -inf}, float16[2]{nan, 6.1035156e-05}
    %7: uint8 = call @half'1
  }
  yield %2, $0
}
$0 = int8[9]{-128, 1, 2, 3, 4, 5, 6, 7, 127}

function half'1() -> (uint8) no_inline {
  %0: uint8 = cast 0.5
  yield %0
}
)";

// As "LINE:COLUMN: MESSAGE", or empty if the text is good.
std::string complaint(std::string_view text) {
  try {
    from_text(text, "sample.ir");
  } catch (const OpError& error) {
    REQUIRE(error.location);
    return fmt::format("{}:{}: {}", error.location->line, error.location->column, error.message);
  }
  return "";
}

TEST_CASE("text is printed as it was read") {
  CHECK(to_text(from_text(kSample, "")) == kSample);
  CHECK(to_text(from_json(to_json(from_text(kSample, ""), "grad")).module) == kSample);
}

TEST_CASE("names, comments and spacing are free") {
  const Module module = from_text(
      "\xEF\xBB\xBF\n# A comment.\nfunction f( %x : int64 )->(int64){\r\n\n"
      "\t%y.1:int64=add %x,%x  # Another.\r\n yield %y.1\n}",
      "f.ir");
  CHECK(to_text(module) == "function f(%0: int64) -> (int64) {\n  %1: int64 = add %0, %0\n  yield %1\n}\n");
  const Location& location = *module.entry().ops[0].location;
  CHECK(fmt::format("{} {} {}:{}", location.file, location.function, location.line, location.column) == "f.ir f 5:13");
}

TEST_CASE("random bits survive as text and as JSON") {
  std::mt19937 random;
  for (std::size_t code = 0; code < kDTypeCount; ++code) {
    CAPTURE(code);
    const auto dtype = static_cast<DType>(code);
    Tensor constant = Tensor::uninitialized(dtype, Extents{100, 100});
    for (std::byte& byte : std::span(constant.mutable_data(), constant.bytes())) {
      const unsigned bits = random();
      byte = static_cast<std::byte>(dtype == DType::Bool ? bits % 2 : bits % 3 == 0 ? 0xFF : bits >> 8);  // Many NaNs.
    }
    Module module;
    Builder b(module.functions.emplace_back(Function{.name = "f"}));
    b.finish({b.constant(constant)});
    for (const Module& read : {from_text(to_text(module), ""), from_json(to_json(module, "grad")).module})
      CHECK(read.entry()[read.entry().body.yields[0]].constant.same_bits(constant));
  }
}

TEST_CASE("a string may hold any byte") {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  for (const std::string& text : {bytes, std::string(" # \\n\\"), std::string()}) {
    Module module;
    Builder b(module.functions.emplace_back(Function{.name = text}));
    b.append(Opcode::Raise, {}, {}, {.name = text, .text = text});
    const Module read = from_text(to_text(module), "");
    CHECK(read.entry().name == text);
    CHECK(read.entry().ops[0].attributes == module.entry().ops[0].attributes);
  }
}

TEST_CASE("each kind of bad text is named, with its place") {
  struct Damage {
    std::string_view before, after, complaint;
  };
  constexpr Damage kDamages[] = {
      {"function \"", "func \"", R"(1:1: expected 'function', but found "func")"},
      {"%1: bool", "%1: boolean", R"(1:41: expected a type, but found "boolean")"},
      {"%1: bool", "%0: bool", "1:38: %0 is defined twice"},
      {"float32[?], %1", "float32[-2], %1", "1:33: expected an extent"},
      {"float32[?], %1", "float32[1,1,1,1,1,1,1,1,1], %1", "1:49: "},
      {"test %1, %3", "test %1, %9", "3:15: %9 is not defined"},
      {"test %1, %3", "test %1 %3", R"(3:13: expected the end of the line, but found "%")"},
      {"test %1, %3", "test %1,", "3:13: expected a value, but the line ends"},
      {"push", "shove", "4:29: there is no operation 'shove'"},
      {"<-1>", "<99999999999999999999>", "5:28: expected a 64-bit integer"},
      {"yield %6, %5", "yield %5, %6", "2:20: invalid IR in function '<lambda>', operation 'loop': its next values"},
      {R"({}\n")", R"({}\q")", "10:28: expected one of the escapes"},
      {R"({}\n")", "{}", "10:88: expected the closing '\"', but the line ends"},
      {"nan,", "nan_7c00,", "10:95: 'nan_7c00' is not a value of float16"},
      {"1.0, -inf", "1.0", "10:52: this is not the data of a complex64"},
      {"yield %2, $0", "yield %6, $0", "1:19: invalid IR in function '<lambda>': yield 0 is not in scope"},
      {"$0 = ", "# ", "13:14: $0 is not defined"},
      {"$0 = ", "$1 = ", "15:2: $1 is defined twice, or never used"},
      {"127", "128", "15:44: '128' is not a value of int8"},
      {"function half'1", "function half", "11:17: invalid IR in function '<lambda>', operation 'call': there is no"},
      {"cast 0.5", "cast 1e999", "18:20: '1e999' is not a value of float32"},
  };
  for (const Damage& damage : kDamages) {
    std::string text(kSample);
    text.replace(text.find(damage.before), damage.before.size(), damage.after);
    CHECK(complaint(text).substr(0, damage.complaint.size()) == damage.complaint);
  }
  std::string deep = "function f(%0: ";
  for (int depth = 0; depth < 100'000; ++depth) deep += "stack<";
  CHECK(complaint(deep).ends_with(R"(expected a type, but found "stack")"));
}

TEST_CASE("text that is cut short, or has any one character changed, is read or refused") {
  for (std::size_t at = 0; at + 1 < kSample.size(); ++at) {
    CHECK(complaint(kSample.substr(0, at)) != "");
    for (const char c : std::string_view("\n\"\\%$,{}(<9\xFF")) {
      std::string text(kSample);
      text[at] = c;
      if (!complaint(text).empty()) continue;
      const std::string printed = to_text(from_text(text, ""));
      CHECK(to_text(from_text(printed, "")) == printed);
    }
  }
}

}  // namespace
}  // namespace msc::ir
