#include "driver/failure.h"

#include <cstdio>

#include "driver/script.h"
#include "frontend/builtins/builtins.h"
#include "frontend/objects/protocol.h"
#include "middle/ir/location.h"

namespace msc::driver {
namespace {

using py::operator""_name;

void print(const syntax::Diagnostic& diagnostic) { std::fputs(render(diagnostic).c_str(), stderr); }

int status_of_exit(const py::Value& exit) {
  const py::Value code = py::find_attribute(exit, "code"_name);
  if (!code.is_bound() || code.is_none()) return kSuccess;
  if (code.is_int() || code.is_bool()) return static_cast<int>(code.as_int() & 0xFF);
  std::fputs((py::str(code) + '\n').c_str(), stderr);
  return kFailed;
}

int report(const py::Error& error) {
  if (error.is("SystemExit")) return status_of_exit(error.exception);
  if (error.is("BrokenPipeError")) return kPipeClosed;
  if (is_usage_error(*error.exception)) {
    print({{}, py::str(error.exception)});
    return kUsage;
  }
  print(builtins::diagnose(error.exception));
  return error.is("KeyboardInterrupt") ? kInterrupted : kFailed;
}

int report(const ir::OpError& error) {
  std::vector<py::Site> sites;
  for (const ir::Location* at = error.location; at; at = at->caller)
    sites.push_back({at->file, at->function, at->line, at->column, at->length});
  print(builtins::with_call_chain(error.type + (error.message.empty() ? "" : ": " + error.message), sites));
  return error.type == "KeyboardInterrupt" ? kInterrupted : kFailed;
}

int report_bug(const std::string& what) {
  print({{}, what + "\nThis is a bug in msc, not in your program.", {}, "internal error"});
  return kInternalError;
}

}  // namespace

int report_current_exception() {
  try {
    throw;
  } catch (const Failure& failure) {
    if (!failure.diagnostic.message.empty()) print(failure.diagnostic);
    return failure.status;
  } catch (const py::Error& error) {
    try {
      return report(error);
    } catch (const py::Error& nested) {
      print({{}, py::type_name(error.exception) + ", and then " + py::type_name(nested.exception)});
      return kFailed;
    }
  } catch (const ir::OpError& error) {
    return report(error);
  } catch (const syntax::SyntaxError& error) {
    print(syntax::diagnose(error));
    return kFailed;
  } catch (const std::bad_alloc&) {
    std::fputs("msc: error: MemoryError: out of memory\n", stderr);
    return kFailed;
  } catch (const std::exception& error) {
    return report_bug(error.what());
  } catch (...) {
    return report_bug("an exception of unknown type");
  }
}

void note(const std::string& message) { print({{}, message, {}, "note"}); }

}  // namespace msc::driver
