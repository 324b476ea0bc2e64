// A broken invariant of msc itself. The driver reports it and exits with status 70.
#pragma once

#include <stdexcept>
#include <string>

namespace msc {

class Bug : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] inline void bug(const std::string& what) { throw Bug(what); }

}  // namespace msc
