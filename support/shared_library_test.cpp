#include "support/shared_library.h"

#include <doctest/doctest.h>

namespace msc {
namespace {

TEST_CASE("the first candidate that loads is opened") {
  const SharedLibrary math({"libmsc-absent.so.1", "libm.so.6", "libc.so.6"});
  REQUIRE(math);
  CHECK(math.path().ends_with("/libm.so.6"));
  CHECK(math.find<double(double)>("sqrt")(16) == 4);
  CHECK_FALSE(math.find("msc_absent"));
}

TEST_CASE("a missing library says why, and does not lend the executable's symbols") {
  const SharedLibrary absent({"libmsc-absent.so.1"});
  CHECK_FALSE(absent);
  CHECK(absent.error().starts_with("libmsc-absent.so.1: "));
  CHECK(absent.find("malloc") == nullptr);
  CHECK(SharedLibrary::executable().find("malloc") != nullptr);
}

}  // namespace
}  // namespace msc
