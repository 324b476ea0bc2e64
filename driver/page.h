// `dump-ir --format html`: one self-contained page, with the source beside each stage of its IR.
#pragma once

#include <set>
#include <string>

#include "middle/ir/ir.h"

namespace msc::driver {

class Page {
 public:
  explicit Page(const std::string& script) : files_{script} {}

  void add_stage(std::string_view name, const ir::Module& module);
  std::string html() const;

 private:
  std::string origins(const ir::Location* location);
  std::string sources() const;

  std::vector<std::string> files_;  // Those that operations came from, after the script itself.
  std::set<std::string> live_lines_;
  std::string entry_;
  std::string rows_;
  std::string listings_;
};

}  // namespace msc::driver
