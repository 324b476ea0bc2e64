#include <doctest/doctest.h>

#include <cmath>
#include <vector>

#include "frontend/text/big_int.h"
#include "frontend/text/format_spec.h"
#include "frontend/text/numbers.h"
#include "frontend/text/quote.h"
#include "frontend/text/suggest.h"
#include "frontend/text/utf8.h"

namespace msc::text {
namespace {

std::string formatted(double value, std::string_view spec) {
  return format_float(value, parse_format_spec(spec, "float"));
}

TEST_CASE("a float's repr is the shortest text that reads back") {
  CHECK(float_repr(0.1 + 0.2) == "0.30000000000000004");
  CHECK(float_repr(1e15) == "1000000000000000.0");
  CHECK(float_repr(1e16) == "1e+16");
  CHECK(float_repr(1e-4) == "0.0001");
  CHECK(float_repr(1.5e-5) == "1.5e-05");
  CHECK(float_repr(-0.0) == "-0.0");
  CHECK(float_repr(-std::nan("")) == "nan");
}

TEST_CASE("format specifications lay numbers out") {
  CHECK(formatted(1234.5, "012,.2f") == "0,001,234.50");
  CHECK(formatted(0.75, "*^11.2e") == "*7.50e-01**");
  CHECK(formatted(1.0 / 3, "6.1%") == " 33.3%");
  CHECK(formatted(100, ".3") == "1e+02");
  CHECK(formatted(100, "#g") == "100.000");
  CHECK(formatted(-0.001, "z.1f") == "0.0");
  CHECK(format_integer(true, "ff", parse_format_spec("#08X", "int")) == "-0X000FF");
  CHECK_THROWS_WITH(formatted(1, "d"), "Unknown format code 'd' for object of type 'float'");
}

TEST_CASE("numbers parse as in Python") {
  CHECK(parse_float(" -1_0.5E1\n") == -105.0);
  for (const char* bad : {"", "1_", "0x10", "1e", "--1", "."}) CHECK_FALSE(parse_float(bad));
  CHECK(parse_integer("-0x_fF", 0).value_or(IntegerLiteral{}).digits == "ff");
  for (const char* bad : {"", "010", "1__0", "0x", "1.0"}) CHECK_FALSE(parse_integer(bad, 0));
}

TEST_CASE("decimal rounding is exact, with ties to even") {
  CHECK(round_decimal(2.675, 2) == 2.67);
  CHECK(round_decimal(250, -2) == 200);
  CHECK(round_decimal(51, -2) == 100);
  CHECK(round_decimal(50, -2) == 0);
}

TEST_CASE("big integers floor and round") {
  const BigInt big = BigInt(10).pow(30);
  CHECK(big.digits(10) == "1" + std::string(30, '0'));
  CHECK(big.to_double() == 1e30);
  CHECK((-big).divmod(BigInt(7)).second.to_int64() == 6);
  CHECK(BigInt(1).true_divide(big) == 1e-30);
  CHECK((-(BigInt(1) << 63)).to_int64() == INT64_MIN);
  CHECK_FALSE((BigInt(1) << 63).to_int64());
  CHECK(BigInt::from_double(-1e20).digits(16) == "56bc75e2d63100000");
}

TEST_CASE("strings are measured in code points and quoted") {
  CHECK(count_code_points("aé🙂") == 3);
  CHECK(byte_offset("aé🙂", 2) == 3);
  CHECK(find_invalid_utf8("ab\xe9") == 2);
  CHECK(quote("it's\n\x01é") == "\"it's\\n\\x01é\"");
  CHECK(escape_non_ascii("é🙂") == "\\xe9\\U0001f642");
}

TEST_CASE("only a near name is suggested") {
  const std::vector<std::string> names{"sigmoid", "sign", "total"};
  CHECK(closest("sigmiod", names) == "sigmoid");
  CHECK(closest("totl", names) == "total");
  CHECK_FALSE(closest("colour", names));
}

}  // namespace
}  // namespace msc::text
