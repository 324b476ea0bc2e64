#include "backend/cuda/emit/control_code.h"

#include <algorithm>

#include "backend/cuda/device/abi.h"
#include "backend/cuda/emit/scalar_code.h"
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"

namespace msc::cuda {
namespace {

using ir::ValueId;

std::string byte_count(const ir::Type* type, Strings extents) {
  extents.push_back(format("{}", size_of(type->dtype)));
  return product(extents);
}

// The value for which the buffer of `value` is allocated.
ValueId origin_of(const ir::Function& function, ValueId value) {
  using enum ir::Opcode;
  const ir::Op* op = producer(function, value);
  if (op && (op->code == Reshape || op->code == Retain || op->code == Scatter || op->code == ScatterAdd))
    return origin_of(function, op->operands[0]);
  return bufferize::destination_of(function, value).value_or(value);
}

}  // namespace

ControlCode::ControlCode(Unit& unit, const ir::Function& function)
    : unit(unit), values(function, unit.emitted.image, bufferize::runs_once(unit.module, function)) {
  if (!values.runs_once) return;
  unit.emitted.fixed_bytes = unit.bounce_start = bufferize::frame_bytes(values.function);
  for (std::size_t result = 0; result < function.body.yields.size(); ++result) {
    const ValueId value = origin_of(function, function.body.yields[result]);
    if (function.result_types[result]->is_static() && values.type(value)->is_static())
      host_results_.emplace(value, result);
  }
}

void ControlCode::line(std::string_view line) {
  values.ranges.pass_statement();
  text_.line(line);
}

void ControlCode::wait(std::string_view statement) {
  values.ranges.pass_statement();
  const int label = values.ranges.pass_wait();
  text_.line(format("frame.label = {};", label));
  text_.line(format("return {};", statement));
  text_.line(format("resume{}:;", label));
}

void ControlCode::finish(std::size_t index) {
  Text frame;
  Text head;
  std::string name = values.function.name;
  std::erase_if(name, [](char c) { return c < ' ' || c > '~' || c == '\\' || c == '?'; });
  frame.line(format("struct Frame{} : Frame {{", index));
  head.line(format("// '{}'", name));
  head.line(format("MSC_CALLED void function{}(Machine& m) {{", index));
  head.line(format("auto& frame = *static_cast<Frame{}*>(m.frame);", index));
  head.line("unsigned ticks = 0;");
  for (const auto& [value, range] : values.ranges.all()) {
    const std::string declaration = format("{} {};", value_type(values.type(value)), values.name(value));
    if (range.crosses_wait()) frame.line(declaration);
    head.line(range.crosses_wait() ? format("auto& {0} = frame.{0};", values.name(value)) : declaration);
  }
  const int waits = values.ranges.now().waits;
  if (waits > 0) head.line("switch (frame.label) {");
  for (int label = 1; label <= waits; ++label) head.line(format("case {0}: goto resume{0};", label));
  if (waits > 0) head.line("}");
  frame.line(format("static MSC_INLINE u64 bytes() {{ return sizeof(Frame{}) + {}; }}", index,
                    values.runs_once ? 0 : bufferize::frame_bytes(values.function)));
  frame.line("};\n");
  unit.frames += frame.str();
  unit.functions += head.str() + text_.str() + "}\n\n";
}

int ControlCode::site(const ir::Op& op) {
  std::vector<runtime::Site>& sites = unit.emitted.image.sites;
  const auto [entry, is_new] = sites_.emplace(&op, static_cast<int>(sites.size()));
  if (is_new)
    sites.push_back({op.code, op.attributes, op.location, types_of(values.function, op.operands),
                     types_of(values.function, op.results)});
  return entry->second;
}

std::string ControlCode::reference(const ir::Type* type, const std::string& buffer, const Strings& extents) const {
  Strings parts{buffer};
  for (std::size_t axis = 0; type->is_tensor() && axis < type->rank(); ++axis)
    if (type->shape[axis] == ir::kSymbolic) parts.push_back(extents[axis]);
  return format("{{{}}}", join(parts));
}

void ControlCode::require_memory(const std::string& buffer, const ir::Op& op) {
  line(format("if (!{}) return stop(m, State::OutOfMemory, {});", buffer, site(op)));
}

void ControlCode::assign(const std::string& target, const ir::Type* type, ValueId value, const ir::Op& op,
                         const Strings* extents) {
  if (bufferize::in_registers(type)) {
    const std::string source = values.in_registers(value)
                                   ? values.name(value)
                                   : format("*reinterpret_cast<{}*>({})", value_type(type), values.elements(value));
    return line(format("{} = {};", target, source));
  }
  const bool is_boxed = values.in_registers(value);
  const std::string buffer = is_boxed ? format("box(m, {})", values.name(value)) : values.buffer(value);
  line(format("{} = {};", target, reference(type, buffer, extents ? *extents : values.extents(value))));
  if (is_boxed) require_memory(target + ".buffer", op);
}

void ControlCode::release(ValueId value) {
  if (bufferize::is_counted(values.function, value, ir::Target::Cuda))
    line(format("release(m, {});", values.buffer(value)));
}

std::string ControlCode::word(const ir::Type* type, std::size_t& position) {
  std::string text = format("word<{}>(m, {})", value_type(type), position);
  position += runtime::word_count(type);
  unit.emitted.words = std::max(unit.emitted.words, position);
  return text;
}

void ControlCode::put(std::span<const ValueId> sources, std::span<const ir::Type* const> types, const ir::Op& op) {
  std::size_t position = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) assign(word(types[i], position), types[i], sources[i], op);
}

void ControlCode::get(std::span<const ValueId> targets) {
  std::size_t position = 0;
  for (const ValueId target : targets)
    line(format("{} = {};", values.name(target), word(values.type(target), position)));
}

void ControlCode::allocate(ValueId result, const Strings& extents, const ir::Op& op, std::optional<ValueId> dying) {
  if (!values.has_buffer(result)) return;
  if (const auto found = host_results_.find(result); found != host_results_.end()) {
    unit.emitted.destinations.insert(found->second);
    return line(format("{}.buffer = m.destinations[{}];", values.name(result), found->second));
  }
  std::string buffer = format("allocate(m, {})", byte_count(values.type(result), extents));
  if (dying) buffer = format("{0}->references == 1 ? retain({0}) : {1}", values.buffer(*dying), buffer);
  line(format("{} = {};", values.name(result), reference(values.type(result), buffer, extents)));
  require_memory(values.buffer(result), op);
}

void ControlCode::bind_destination(ValueId result, const Strings& extents, const ir::Op& op) {
  if (!values.has_buffer(result)) return;
  const ValueId destination = *bufferize::destination_of(values.function, result);
  if (is_literal(values.function, destination)) return allocate(result, extents, op);
  assign(values.name(result), values.type(result), destination, op, &extents);
  values.ranges.end_operation();  // The destination is dead before the operation waits.
}

// The old buffer is released before it is copied, which is safe because something else refers to it.
void ControlCode::make_unique(const ir::Op& op) {
  const ValueId base = op.operands[0], result = op.results[0];
  assign(values.name(result), values.type(result), base, op);
  if (values.in_registers(base)) return;
  line(format("if ({}->references != 1) {{", values.buffer(result)));
  line(format("--{}->references;", values.buffer(result)));
  allocate(result, values.extents(base), op);
  Job copy(values);
  copy.points = product(values.extents(base));
  copy.body.line(
      format("place(team, {}, {}, 1, {}, 0);", copy.output(result), copy.input(base), copy.size(copy.points)));
  run(copy, op);
  line("}");
}

void ControlCode::fail(const ir::Op& op) {
  put(op.operands, types_of(values.function, op.operands), op);
  line(format("return stop(m, State::Fail, {});", site(op)));
}

void ControlCode::require(const std::string& condition, const ir::Op& op) {
  if (condition.empty()) return;
  line(format("if (!({})) {{", condition));
  fail(op);
  line("}");
}

void ControlCode::end_chain() {
  chain_region_ = nullptr;
  unit.may_have_stopped = true;
}

void ControlCode::leave_region() {
  if (chain_region_ == region) end_chain();
}

void ControlCode::call_library(LibraryCall call, const ir::Op& op) {
  Emitted& emitted = unit.emitted;
  const bool is_fixed = !std::holds_alternative<RunTimeProduct>(call.work);
  if (is_fixed && chain_region_ != region) {
    const bool is_first = emitted.chains.empty() && !unit.may_have_stopped;
    emitted.is_straight = is_first && values.runs_once && region == &values.function.body;
    emitted.chains.emplace_back();
  }
  if (is_fixed) emitted.chains.back().push_back(emitted.calls.size());
  chain_region_ = is_fixed ? region : nullptr;
  unit.may_have_stopped = true;
  wait(format("call_library(m, {}, {}, {})", emitted.calls.size(), is_fixed ? std::ssize(emitted.chains) - 1 : -1,
              site(op)));
  emitted.calls.push_back(std::move(call));
}

void ControlCode::perform_on_host(const ir::Op& op) {
  end_chain();
  put(op.operands, types_of(values.function, op.operands), op);
  wait(format("stop(m, State::Perform, {})", site(op)));
  get(op.results);
}

void ControlCode::run(const Job& job, const ir::Op& op) {
  const auto [entry, is_new] = unit.job_numbers.emplace(job.members(), static_cast<int>(unit.job_numbers.size()));
  const int number = entry->second;
  if (is_new) unit.jobs += format("struct Job{} {{\n{}}};\n\n", number, entry->first);

  const std::optional<std::int64_t> points = as_number(job.points);
  const bool is_solo = points && *points <= device::kSoloPoints;
  const std::string shared = format("auto& job = word<Job{}>(m, 0);", number);
  if (!job.scratch_words.empty()) {
    line(format("m.scratch = allocate(m, times({}, sizeof(i64)));", job.scratch_words));
    require_memory("m.scratch", op);
  }
  line("{");
  line(is_solo ? format("Job{} job;", number) : shared);
  for (const std::string& statement : job.before) line(statement);
  if (is_solo) {
    line("job.run(Solo{});");
  } else {
    line("}");
    wait(format("start_job(m, {}, {})", number, job.points));
    unit.team_jobs.insert(number);
    unit.emitted.words = std::max(unit.emitted.words, job.words());
    unit.emitted.most_points = std::max(unit.emitted.most_points, points.value_or(INT64_MAX));
    if (job.returned.empty() && !job.can_fail && job.scratch_words.empty()) return;
    line("{");
    line(shared);
  }
  if (job.can_fail) require("job.failed == 0", op);
  for (const auto& [result, field] : job.returned) line(format("{} = job.{};", values.name(result), field));
  if (!job.scratch_words.empty()) line("release(m, m.scratch);");
  line("}");
}

}  // namespace msc::cuda
