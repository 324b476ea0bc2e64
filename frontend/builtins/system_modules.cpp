// The native parts of `sys` and `time`, and `_host`: what the library needs of the interpreter.
#include <bit>
#include <cerrno>
#include <cmath>
#include <ctime>

#include "frontend/builtins/buffer.h"
#include "frontend/builtins/builtins.h"
#include "frontend/builtins/numbers.h"
#include "frontend/objects/cycles.h"
#include "frontend/objects/evaluator.h"

namespace msc::builtins {
namespace {

constexpr std::int64_t kNanoseconds = 1'000'000'000;
constexpr int kFirstYear = 1900;

std::int64_t now(clockid_t clock) {
  require_host("the clock is read");
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * kNanoseconds + time.tv_nsec;
}

void define_clock(Module& module, const std::string& name, clockid_t clock) {
  module.function(name, [=](const Args&) { return Value::real(static_cast<double>(now(clock)) / kNanoseconds); });
  module.function(name + "_ns", [=](const Args&) { return Value::integer(now(clock)); });
}

Value sleep(const Args& args) {
  require_host("the program sleeps");
  const double seconds = to_float(args[0]);
  if (!(seconds >= 0)) raise("ValueError", "sleep length must be non-negative");
  const double whole = std::min(std::floor(seconds), double{INT32_MAX});
  timespec left{static_cast<time_t>(whole), static_cast<long>(std::fmod(seconds, 1) * kNanoseconds)};
  do {
    poll_interrupt();
  } while (nanosleep(&left, &left) != 0 && errno == EINTR);
  return Value::none();
}

// The nine fields of a struct_time.
Value calendar_fields(const Args& args) {
  const time_t seconds = to_int(args[0]);
  std::tm time{};
  if (!(is_true(args[1]) ? localtime_r(&seconds, &time) : gmtime_r(&seconds, &time)))
    raise("OverflowError", "timestamp out of range");
  std::vector<Value> fields;
  for (int field : {time.tm_year + kFirstYear, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec,
                    (time.tm_wday + 6) % 7, time.tm_yday + 1, time.tm_isdst}) {
    fields.push_back(Value::integer(field));
  }
  return make_tuple(std::move(fields));
}

std::tm calendar_time(const Value& fields) {
  const auto field = [&](int index) { return static_cast<int>(to_int(get_item(fields, Value::integer(index)))); };
  return {field(5),           field(4),     field(3), field(2), field(1) - 1, field(0) - kFirstYear,
          (field(6) + 1) % 7, field(7) - 1, field(8)};
}

Value format_time(const Args& args) {
  constexpr std::size_t kWidestField = 64;
  const std::tm time = calendar_time(args[1]);
  std::string text(kWidestField * (text_of(args[0]).size() + 1), '\0');
  text.resize(std::strftime(text.data(), text.size(), text_of(args[0]).c_str(), &time));
  return make_str(std::move(text));
}

Value exception_info(const Args& /*args*/) {
  const Value exception = handled_exception();
  if (!exception.is_bound()) return make_tuple({Value::none(), Value::none(), Value::none()});
  return make_tuple({class_of(exception), exception, Value::none()});
}

Value set_recursion_limit(const Args& args) {
  require_host("the recursion limit is set");
  if (to_int(args[0]) < 1) raise("ValueError", "recursion limit must be greater or equal than 1");
  interpreter.recursion_limit = static_cast<int>(std::min<std::int64_t>(to_int(args[0]), INT32_MAX));
  return Value::none();
}

// The user's running frames as (file, line, function), innermost first.
Value user_frames(const Args& /*args*/) {
  std::vector<Value> frames;
  for (const Place& place : current_places()) {
    if (place.source->is_library) continue;
    const Site site = place.site();
    frames.push_back(make_tuple({make_system_text(site.file), Value::integer(site.line), make_str(site.function)}));
  }
  return make_list(std::move(frames));
}

// As for `print`, a call that is run again after a failure skips those that it has made.
Value at_run_time(const Args& args) {
  if (staging) {
    staging->print(import_from("_host", "at_run_time"), args);
  } else if (!skips_print()) {
    call(args[0], args.rest());
  }
  return Value::none();
}

const Function& function_of(const Value& value) {
  if (!value.is(Kind::Function)) raise("TypeError", "{} is not a Python function", repr(value));
  return *value.as<Function>();
}

// (name, kind) or (name, kind, default) for each parameter. The kinds are numbered as in `inspect`.
Value describe_parameters(const Args& args) {
  const Function& function = function_of(args[0]);
  std::vector<Value> parameters;
  for (const Parameter& parameter : parameters_of(*function.code)) {
    std::vector<Value> fields = {parameter.name, Value::integer(static_cast<int>(parameter.kind))};
    if (parameter.default_index >= 0) fields.push_back(function.captures[parameter.default_index]);
    parameters.push_back(make_tuple(std::move(fields)));
  }
  return make_list(std::move(parameters));
}

template <class Float, class Bits>
Value pack_as(double value) {
  const auto narrow = static_cast<Float>(value);
  if (std::isfinite(value) && std::isinf(static_cast<double>(narrow)))
    raise("OverflowError", "float too large to pack");
  return make_unsigned(std::bit_cast<Bits>(narrow));
}

Value pack_float(const Args& args) {
  const double value = to_float(args[0]);
  switch (to_int(args[1])) {
    case 2: return pack_as<_Float16, std::uint16_t>(value);
    case 4: return pack_as<float, std::uint32_t>(value);
    default: return pack_as<double, std::uint64_t>(value);
  }
}

Value unpack_float(const Args& args) {
  const std::uint64_t bits = low_bits(args[0]);
  switch (to_int(args[1])) {
    case 2: return Value::real(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits)));
    case 4: return Value::real(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    default: return Value::real(std::bit_cast<double>(bits));
  }
}

}  // namespace

void fill_sys(Module& module) {
  add_standard_streams(module);
  module.set("path", &search_path());
  module.set("modules", &loaded_modules());
  module.set("argv", make_list({make_str("")}));
  module.set("maxsize", Value::integer(INT64_MAX));
  define(module, "exit", 0, 1,
         [](const Args& args) -> Value { raise(call(exception_class("SystemExit"), args).as<Exception>()); });
  define(module, "exc_info", 0, 0, exception_info);
  define(module, "getrecursionlimit", 0, 0, [](const Args&) { return Value::integer(interpreter.recursion_limit); });
  define(module, "setrecursionlimit", 1, 1, set_recursion_limit);
  define(module, "intern", 1, 1, [](const Args& args) { return Value(intern(text_of(args[0]))); });
}

void fill_time(Module& module) {
  define_clock(module, "time", CLOCK_REALTIME);
  define_clock(module, "monotonic", CLOCK_MONOTONIC);
  define_clock(module, "perf_counter", CLOCK_MONOTONIC);
  define_clock(module, "process_time", CLOCK_PROCESS_CPUTIME_ID);
  define(module, "sleep", 1, 1, sleep);
  define(module, "_calendar_fields", 2, 2, calendar_fields);
  define(module, "_format", 2, 2, format_time);
  define(module, "mktime", 1, 1, [](const Args& args) {
    std::tm time = calendar_time(args[0]);
    return Value::real(static_cast<double>(std::mktime(&time)));
  });
}

void fill_host(Module& module) {
  define(module, "describe_exception", 1, 1, [](const Args& args) {
    if (!args[0].is(Kind::Exception)) raise("TypeError", "expected an exception, not {}", type_name(args[0]));
    return make_system_text(render(diagnose(args[0].as<Exception>())));
  });
  define(module, "replace_file", 2, 2, [](const Args& args) {
    require_host("a file is written");
    const std::vector<Ref<Buffer>> buffers = buffers_of(args[1]);
    std::vector<std::string_view> pieces;
    pieces.reserve(buffers.size());
    for (const Ref<Buffer>& buffer : buffers) pieces.push_back(buffer->view);
    if (const int code = replace_file(path_of(args[0]), pieces)) raise_os_error(code, args[0]);
    return Value::none();
  });
  define(module, "import_module", 1, 1, [](const Args& args) -> Value { return import_module(text_of(args[0])); });
  define(module, "run_file", 2, 2,
         [](const Args& args) -> Value { return run_file(path_of(args[0]), text_of(args[1])); });
  define(module, "index", 1, 1, [](const Args& args) { return index_of(args[0]); });
  define(module, "pack_float", 2, 2, pack_float);
  define(module, "unpack_float", 2, 2, unpack_float);
  define(module, "collect_cycles", 0, 0, [](const Args&) { return count_value(collect_cycles()); });
  define(module, "collects_automatically", 0, 1, [](const Args& args) {
    if (args.size() == 1) collects_automatically = is_true(args[0]);
    return Value::boolean(collects_automatically);
  });
  define(module, "user_frames", 0, 0, user_frames);
  define(module, "parameters", 1, 1, describe_parameters);
  define(module, "is_generator", 1, 1,
         [](const Args& args) { return Value::boolean(function_of(args[0]).code->is_generator); });
  define(module, "at_run_time", 1, kMany, at_run_time);
  define(module, "is_staging", 0, 0, [](const Args&) { return Value::boolean(staging != nullptr); });
  module.function("text_call", [](const Args& args) { return text_call(args[0], args.rest()); });
  define(module, "order_of", 1, 1, [](const Args& args) { return call(run_time_list->lookup("_order"_name), args); });
  module.pass_choices({"index", "at_run_time", "order_of", "text_call"});
}

}  // namespace msc::builtins
