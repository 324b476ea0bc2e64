// A Python exception as the user reads it.
#include <cstdlib>

#include "frontend/builtins/builtins.h"
#include "frontend/builtins/natives.h"

namespace msc::builtins {
namespace {

constexpr int kMaxCauses = 4;

syntax::Diagnostic diagnose_alone(const Ref<Exception>& exception) {
  std::vector<Site> sites = exception->call_chain();
  if (!std::getenv("MSC_TRACE_LIBRARY")) {
    std::erase_if(sites, [](const Site& site) {
      const syntax::Source* source = syntax::find_source(site.file);
      return source && source->is_library;
    });
  }
  return with_call_chain(describe(*exception), sites);
}

}  // namespace

syntax::Diagnostic with_call_chain(std::string message, const std::vector<Site>& sites) {
  syntax::Diagnostic diagnostic{{}, std::move(message)};
  for (std::size_t level = 0; level < sites.size(); ++level) {
    const Site& site = sites[level];
    const syntax::Place place{site.file, site.line, site.column, site.length};
    if (level == 0)
      diagnostic.place = place;
    else if (const std::string& callee = sites[level - 1].function; callee.empty() || callee == "<module>")
      diagnostic.notes.push_back({place, "imported from here"});
    else
      diagnostic.notes.push_back(syntax::called_from(place, callee));
  }
  return diagnostic;
}

syntax::Diagnostic diagnose(const Ref<Exception>& exception) {
  syntax::Diagnostic diagnostic = diagnose_alone(exception);
  Ref<Exception> link = exception;
  for (int count = 0; count < kMaxCauses; ++count) {
    const Value suppress = link->get("__suppress_context__"_name);
    const Value cause = link->get("__cause__"_name);
    const bool is_direct = cause.is(Kind::Exception);
    if (!is_direct && suppress.is_bool() && suppress.as_bool()) break;
    link = (is_direct ? cause : link->get("__context__"_name)).as<Exception>();
    if (!link) break;
    const syntax::Diagnostic earlier = diagnose_alone(link);
    diagnostic.notes.push_back({earlier.place, (is_direct ? "caused by " : "while handling ") + earlier.message});
  }
  return diagnostic;
}

}  // namespace msc::builtins
