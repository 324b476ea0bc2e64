// Finds where a function's plain locals are dead, so that the specializer neither joins nor carries them.
//
// The analysis runs backward over the syntax, and errs towards "live": any mention of a name is a read of it.
#include "frontend/evaluator/tree.h"

namespace msc::py {
namespace {

using Slots = std::vector<bool>;

Slots operator|(Slots left, const Slots& right) {
  for (std::size_t i = 0; i < left.size(); ++i) left[i] = left[i] || right[i];
  return left;
}

class Liveness {
 public:
  Liveness(const Body& body, DeadSlots& dead)
      : body_(body), dead_(dead), none_(body.slot_names.size()), pinned_(none_) {
    for (const int slot : body.plain_locals) slots_.emplace(body.slot_names[slot]->text(), slot);
  }

  void analyze(const Node& block) {
    before(block, none_);
    if (inspects_locals_) dead_.clear();
  }

 private:
  void read(const Node& node, Slots& live) {
    if (node.kind == Syntax::Name) {
      const std::string_view name = node.text();
      if (const auto found = slots_.find(name); found != slots_.end()) live[found->second] = true;
      if (name == "super" && !body_.parameters.empty()) live[1] = true;
      inspects_locals_ = inspects_locals_ || name == "locals" || name == "vars" || name == "eval" || name == "exec";
    }
    for (const Node& child : node.children()) read(child, live);
  }

  Slots reading(const Node& node, Slots live) {
    read(node, live);
    return live;
  }

  void write(const Node& target, Slots& live) {
    if (target.kind == Syntax::Name) {
      if (const auto found = slots_.find(target.text()); found != slots_.end()) live[found->second] = false;
    } else if (target.kind == Syntax::Tuple || target.kind == Syntax::List || target.kind == Syntax::Starred) {
      for (std::size_t i = target.child_count; i-- > 0;) write(target[i], live);
    } else {
      read(target, live);
    }
  }

  void note(const Node& node, const Slots& live) {
    if (!noting_) return;
    std::vector<int>& dead = dead_[&node];
    std::ranges::copy_if(body_.plain_locals, std::back_inserter(dead),
                         [&](int slot) { return !live[slot] && !pinned_[slot]; });
  }

  // What is live before `node`, given what is live after it.
  Slots before(const Node& node, Slots live) {
    switch (node.kind) {
      case Syntax::Block:
        for (std::size_t i = node.child_count; i-- > 0;) live = before(node[i], std::move(live));
        return live;
      case Syntax::Assign:
        for (std::size_t i = node.child_count; i-- > 1;) write(node[i], live);
        return reading(node[0], std::move(live));
      case Syntax::AnnAssign:
        if (node[2].present()) write(node[0], live);
        return reading(node[2], std::move(live));
      case Syntax::Function:
      case Syntax::Class:
        if (const auto found = slots_.find(node.text()); found != slots_.end()) live[found->second] = false;
        return reading(node, std::move(live));
      case Syntax::Return:
      case Syntax::Raise: return reading(node, none_);
      case Syntax::Break: note(node, *on_break_); return *on_break_;
      case Syntax::Continue: note(node, *on_continue_); return *on_continue_;
      case Syntax::If: note(node, live); return reading(node[0], before(node[1], live) | before(node[2], live));
      case Syntax::While:
      case Syntax::For: return before_loop(node, live);
      case Syntax::Try: return before_try(node, live);
      case Syntax::With: return before_with(node, live);
      default: return reading(node, std::move(live));
    }
  }

  // What is live at a loop's head does not depend on what the back edge brings, so one pass finds it. A second notes.
  Slots before_loop(const Node& loop, const Slots& after) {
    const bool is_for = loop.kind == Syntax::For;
    const Slots on_finish = before(loop[is_for ? 3 : 2], after);
    const auto at_head = [&](const Slots& on_back_edge) {
      const ScopedValue breaks(on_break_, &after);
      const ScopedValue continues(on_continue_, &on_back_edge);
      Slots live = before(loop[is_for ? 2 : 1], on_back_edge);
      if (is_for) write(loop[0], live);
      live = live | on_finish;
      return is_for ? live : reading(loop[0], live);
    };
    Slots head;
    {
      const ScopedValue quiet(noting_, false);
      head = at_head(none_);
    }
    if (noting_) at_head(head);
    note(loop, head);
    return is_for ? reading(loop[1], head) : head;
  }

  // An exception can leave from anywhere, so what may be read after one is live throughout.
  Slots before_try(const Node& node, const Slots& after) {
    Slots always = after;
    for (const Node& part : node.children().subspan(1)) read(part, always);
    if (on_break_) always = always | *on_break_ | *on_continue_;
    const ScopedValue pin(pinned_, pinned_ | always);
    for (const Node& part : node.children().subspan(1)) before(part.kind == Syntax::Handler ? part[2] : part, always);
    return before(node[0], always) | always;
  }

  Slots before_with(const Node& node, const Slots& after) {
    const ScopedValue pin(pinned_, pinned_ | after);
    Slots live = before(node[2], after) | after;
    write(node[1], live);
    return reading(node[0], live);
  }

  const Body& body_;
  DeadSlots& dead_;
  std::unordered_map<std::string_view, int> slots_;
  Slots none_;
  Slots pinned_;
  const Slots* on_break_ = nullptr;
  const Slots* on_continue_ = nullptr;
  bool noting_ = true;
  bool inspects_locals_ = false;
};

}  // namespace

void clear_dead_slots(Frame& frame, const Node& statement) {
  Body& body = *frame.code->body;
  if (!body.dead_slots) {
    body.dead_slots = std::make_unique<DeadSlots>();
    const Node& function = *frame.code->node;
    if (function.kind == Syntax::Function) Liveness(body, *body.dead_slots).analyze(function[1]);
  }
  const auto found = body.dead_slots->find(&statement);
  if (found == body.dead_slots->end()) return;
  for (const int slot : found->second) frame.clear(slot);
}

}  // namespace msc::py
