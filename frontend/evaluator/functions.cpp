// Calling a function written in Python: binding its arguments to the slots of a new frame, and running that.
#include "frontend/evaluator/generator.h"
#include "frontend/objects/cycles.h"

namespace msc::py {
namespace {

using syntax::ParameterKind;

std::string_view plural(std::size_t count) { return count == 1 ? "" : "s"; }

// 'a', 'b', and 'c'
std::string listed(const std::vector<Name>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += names.size() == 2 ? " and " : i + 1 == names.size() ? ", and " : ", ";
    text += fmt::format("'{}'", names[i]->text());
  }
  return text;
}

// Any signature and any arguments, with CPython's messages.
class Binder {
 public:
  Binder(const Function& function, const Value* self, const Args& args, Value* slots)
      : function_(function),
        parameters_(function.code->body->parameters),
        positional_count_(function.code->body->positional_count),
        self_(self),
        args_(args),
        given_(args.count + (self ? 1 : 0)),
        bound_(slots + 1) {}

  void bind() {
    for (std::size_t i = 0; i < std::min(given_, positional_count_); ++i) bound_[i] = positional(i);
    const bool takes_rest = bind_rest();
    Dict* extra = bind_extra_keywords();
    for (std::size_t i = 0; i < args_.keywords.size(); ++i)
      bind_keyword(args_.keywords[i], args_[args_.count + i], extra);
    if (given_ > positional_count_ && !takes_rest) reject_surplus();
    bind_defaults();
  }

 private:
  const Value& positional(std::size_t index) const {
    if (!self_) return args_[index];
    return index == 0 ? *self_ : args_[index - 1];
  }

  bool bind_rest() {
    if (positional_count_ == parameters_.size() ||
        parameters_[positional_count_].kind != ParameterKind::VarPositional) {
      return false;
    }
    std::vector<Value> rest;
    rest.reserve(given_ - std::min(given_, positional_count_));
    for (std::size_t i = positional_count_; i < given_; ++i) rest.push_back(positional(i));
    bound_[positional_count_] = make_tuple(std::move(rest));
    return true;
  }

  Dict* bind_extra_keywords() {
    if (parameters_.empty() || parameters_.back().kind != ParameterKind::VarKeyword) return nullptr;
    Value& extra = bound_[parameters_.size() - 1];
    extra = make<Dict>();
    return extra.as<Dict>();
  }

  void bind_keyword(Name keyword, const Value& value, Dict* extra) {
    const auto found = std::ranges::find(parameters_, keyword, &Parameter::name);
    const ParameterKind kind = found == parameters_.end() ? ParameterKind::VarKeyword : found->kind;
    if (kind == ParameterKind::Positional || kind == ParameterKind::KeywordOnly) {
      Value& slot = bound_[found - parameters_.begin()];
      if (slot.is_bound()) raise("TypeError", "{}() got multiple values for argument '{}'", name(), keyword->text());
      slot = value;
    } else if (extra) {
      extra->set(keyword, value);
    } else if (kind == ParameterKind::PositionalOnly) {
      raise("TypeError", "{}() got some positional-only arguments passed as keyword arguments: '{}'", name(),
            keyword->text());
    } else {
      raise("TypeError", "{}() got an unexpected keyword argument '{}'", name(), keyword->text());
    }
  }

  void bind_defaults() {
    bool complete = true;
    for (std::size_t i = std::min(given_, positional_count_); i < parameters_.size(); ++i) {
      if (bound_[i].is_bound()) continue;
      if (parameters_[i].default_index >= 0) {
        bound_[i] = function_.captures[parameters_[i].default_index];
      } else {
        complete = false;
      }
    }
    if (complete) return;
    reject_missing(0, positional_count_, "positional");
    reject_missing(positional_count_, parameters_.size(), "keyword-only");
  }

  void reject_missing(std::size_t first, std::size_t end, std::string_view kind) const {
    std::vector<Name> missing;
    for (std::size_t i = first; i < end; ++i) {
      if (!bound_[i].is_bound()) missing.push_back(parameters_[i].name);
    }
    if (missing.empty()) return;
    raise("TypeError", "{}() missing {} required {} argument{}: {}", name(), missing.size(), kind,
          plural(missing.size()), listed(missing));
  }

  [[noreturn]] void reject_surplus() const {
    const auto required = static_cast<std::size_t>(
        std::ranges::count(std::span(parameters_).first(positional_count_), -1, &Parameter::default_index));
    const std::string takes = required == positional_count_
                                  ? fmt::format("{} positional argument{}", required, plural(required))
                                  : fmt::format("from {} to {} positional arguments", required, positional_count_);
    raise("TypeError", "{}() takes {} but {} {} given", name(), takes, given_, given_ == 1 ? "was" : "were");
  }

  const std::string& name() const { return function_.code->qualified_name->text(); }

  const Function& function_;
  const std::vector<Parameter>& parameters_;
  std::size_t positional_count_;
  const Value* self_;
  const Args& args_;
  std::size_t given_;
  Value* bound_;
};

void bind_captures(const Function& function, Value* slots) {
  for (const Body::Capture& capture : function.code->body->captures)
    slots[capture.slot] = function.captures[capture.index];
}

// For a frame that outlives the call, or that the specializer journals.
[[gnu::noinline]] Value call_on_heap(Function& function, const Value* self, const Args& args) {
  function.did_read();
  const Ref<Frame> frame = make<Frame>(*function.code);
  Binder(function, self, args, frame->slots).bind();
  bind_captures(function, frame->slots);
  if (function.code->is_generator) return make<Generator>(&function, frame);
  const Activation activation(*frame);
  return staging->call(function, *frame);
}

}  // namespace

Value call_function(Function& function, const Value* self, const Args& args) {
  Code& code = *function.code;
  if (staging || code.is_generator) return call_on_heap(function, self, args);
  poll_collector();
  const Body& body = body_of(code);
  const std::size_t slot_count = body.slot_names.size();
  ValueBuffer<24> slots(slot_count);
  if (body.all_positional && args.keywords.empty() && args.count + (self ? 1 : 0) == body.positional_count) {
    slots.push({});
    if (self) slots.push(*self);
    for (const Value& argument : args) slots.push(argument);
    slots.pad_to(slot_count);
  } else {
    slots.pad_to(slot_count);
    Binder(function, self, args, slots.data()).bind();
  }
  bind_captures(function, slots.data());
  Frame frame(code, slots.data());
  const Activation activation(frame);
  if (body.statements->run(frame) == Flow::Next) return Value::none();
  return std::move(frame.slots[Frame::kResult]);
}

}  // namespace msc::py
