// Finds the variables of the control thread that are live across a wait. A function returns whenever it waits, so those
// must be kept in its frame, and the others can be locals.
//
// A variable is live from its first use to the end of the last operation that uses it, in the order of the code. The
// emitter reports the uses, since a size that it evaluates may read values that are not operands in the IR.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::cuda {

class LiveRanges {
 public:
  struct Point {
    int operations = 0;  // How many of each come before it.
    int waits = 0;
  };
  struct Range {
    Point first;
    Point last;
    bool crosses_wait() const { return first.waits != last.waits; }
  };

  Point now() const { return now_; }
  const std::map<ir::ValueId, Range>& all() const { return ranges_; }

  void use(ir::ValueId value) { in_use_.push_back(&ranges_.try_emplace(value, Range{now_, now_}).first->second); }
  void pass_statement() { last_statement_ = now_; }
  int pass_wait() { return ++now_.waits; }

  // A wait that is the operation's last act does not extend what it uses.
  void end_operation() {
    for (Range* range : std::exchange(in_use_, {})) range->last = {now_.operations, last_statement_.waits};
    ++now_.operations;
  }

  // What was live at the start of a loop and is used in it stays live to its end.
  void end_loop(Point start) {
    for (auto& [value, range] : ranges_)
      if (range.first.operations < start.operations && range.last.operations >= start.operations) range.last = now_;
  }

 private:
  Point now_;
  Point last_statement_;
  std::map<ir::ValueId, Range> ranges_;
  std::vector<Range*> in_use_;  // By the current operation.
};

}  // namespace msc::cuda
