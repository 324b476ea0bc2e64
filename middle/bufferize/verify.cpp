// Checks that each reference of bufferized IR is consumed exactly once on every path, and not used after that.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "middle/bufferize/bufferize.h"
#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::bufferize {
namespace {

using enum ir::Opcode;
using ir::ValueId;
using References = std::set<ValueId>;

class OwnershipVerifier {
 public:
  OwnershipVerifier(const ir::Function& function, ir::Target target) : function_(function), target_(target) {}

  void run() {
    check(function_.body, nullptr, {});
    require_held({});
  }

 private:
  // `at_entry` is what was held when the innermost loop began.
  void check(const ir::Region& region, const ir::Op* owner, const References& at_entry) {
    define(region.arguments);
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      current_ = &op;
      op.code == Test ? check_test(op, at_entry) : check(op, at_entry);
    }
    current_ = owner;
    for (const ValueId value : region.yields) consume(value);
  }

  void check(const ir::Op& op, const References& at_entry) {
    if (op.code == Kernel)
      for (const ValueId value : captured_values(function_, op)) borrow(value);
    // Consuming comes first, since an operation may write to what it consumes while it reads what it borrows.
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      if (consumes(op, i)) consume(op.operands[i]);
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      if (!consumes(op, i)) borrow(op.operands[i]);

    if (op.code == If) check_arms(op, at_entry);
    if (op.code == Loop) {
      const References before = held_;
      check(op.regions[0], &op, before);
      require_held(before);
    }
    define(op.results);
  }

  // What any arm consumes, every arm must.
  void check_arms(const ir::Op& op, const References& at_entry) {
    References remaining = held_;
    std::vector<References> outcomes(op.regions.size(), held_);
    for (std::size_t arm = 0; arm < outcomes.size(); ++arm) {
      held_.swap(outcomes[arm]);
      check(op.regions[arm], &op, at_entry);
      std::erase_if(remaining, [&](ValueId value) { return !held_.contains(value); });
      held_.swap(outcomes[arm]);
    }
    for (References& outcome : outcomes) {
      held_ = std::move(outcome);
      require_held(remaining);
    }
  }

  void check_test(const ir::Op& test, const References& at_entry) {
    borrow(test.operands[0]);
    References in_body = held_;
    for (const ValueId value : std::span(test.operands).subspan(1)) consume(value);
    require_held(at_entry);
    held_ = std::move(in_body);
  }

  void define(const ir::Values& values) {
    for (const ValueId value : values)
      if (is_counted(function_, value, target_)) held_.insert(value);
  }

  void borrow(ValueId value) const {
    if (is_counted(function_, value, target_) && !held_.contains(value)) fail(value, "is used after it was consumed");
  }

  void consume(ValueId value) {
    if (is_counted(function_, value, target_) && held_.erase(value) == 0) fail(value, "is consumed twice");
    const bool keeps_slot = current_ && (current_->code == Reshape || takes_destinations(*current_));
    if (!keeps_slot && frame_offset(function_, value)) fail(value, "escapes from the frame");
  }

  void require_held(const References& expected) const {
    for (const ValueId value : held_)
      if (!expected.contains(value)) fail(value, "leaks");
    for (const ValueId value : expected)
      if (!held_.contains(value)) fail(value, "is consumed in a loop that only borrows it");
  }

  [[noreturn]] void fail(ValueId value, std::string_view fault) const {
    const ir::Op* maker = producer(function_, value);
    throw ir::OpError{"ValueError",
                      fmt::format("invalid ownership in function '{}'{}: {} of type {} {}", function_.name,
                                  current_ ? fmt::format(", operation '{}'", name_of(current_->code)) : "",
                                  maker ? fmt::format("a result of '{}'", name_of(maker->code)) : "an argument",
                                  function_.type_of(value)->text(), fault),
                      current_ ? current_->location : nullptr};
  }

  const ir::Function& function_;
  ir::Target target_;
  References held_;
  const ir::Op* current_ = nullptr;
};

}  // namespace

void verify_ownership(const ir::Module& module, ir::Target target) {
  for (const ir::Function& function : module.functions) OwnershipVerifier(function, target).run();
}

}  // namespace msc::bufferize
