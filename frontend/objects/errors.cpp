// Raising exceptions, and describing them.
#include "frontend/objects/errors.h"

#include <cstdlib>

#include "frontend/objects/hints.h"
#include "frontend/objects/natives.h"
#include "frontend/syntax/diagnostic.h"
#include "support/bug.h"

namespace msc::py {
namespace {

// Sets the context of `exception`, first cutting it out of the chain that it would close.
void chain_to_handled(Exception& exception) {
  const Value handled = handled_exception();
  if (!handled.is(Kind::Exception) || handled.object() == &exception) return;
  std::vector<const Exception*> seen;
  for (auto* link = handled.as<Exception>(); link && std::ranges::count(seen, link) == 0;) {
    seen.push_back(link);
    auto* next = link->get("__context__"_name).as<Exception>();
    if (next == &exception) link->set("__context__"_name, Value::none());
    link = next == &exception ? nullptr : next;
  }
  exception.set("__context__"_name, handled);
}

std::string message_of(Exception& exception) {
  try {
    return str(&exception);
  } catch (const Error&) {
    return "<exception str() failed>";
  }
}

// Most of these errors are caught, so the search for advice waits until one is described.
std::string hint_of(Exception& exception) {
  const Value name = exception.get("name"_name);
  if (!exception.hint.empty() || !name.is(Kind::Str)) return exception.hint;
  if (exception.cls() == exception_class("ModuleNotFoundError")) return module_hint(text_of(name));
  const Value object = exception.get("obj"_name);
  const bool is_about_attribute = exception.cls() == exception_class("AttributeError") && object.is_bound();
  return is_about_attribute ? attribute_hint(object, text_of(name)) : "";
}

std::string missing_attribute_message(const Value& object, Name name) {
  if (const auto* module = object.as<Module>()) {
    return fmt::format("module '{}' has no attribute '{}'", module->name->text(), name->text());
  }
  if (const auto* cls = object.as<Class>()) {
    return fmt::format("type object '{}' has no attribute '{}'", cls->name->text(), name->text());
  }
  return fmt::format("'{}' object has no attribute '{}'", type_name(object), name->text());
}

}  // namespace

Site Place::site() const {
  const syntax::Place place = syntax::place_of(*source, span);
  return {place.file, function ? function->text() : "", place.line, place.column, place.length};
}

std::vector<Site> Exception::call_chain() const {
  const bool shows_library = std::getenv("MSC_TRACE_LIBRARY") ||
                             (compiled_sites.empty() &&
                              std::ranges::all_of(places, [](const Place& place) { return place.source->is_library; }));
  std::vector<Site> sites = compiled_sites;
  for (const Place& place : places) {
    if (shows_library || !place.source->is_library) sites.push_back(place.site());
  }
  return sites;
}

Ref<Object> Exception::blank() const {
  const auto copy = make<Exception>(cls());
  copy->compiled_sites = compiled_sites;
  copy->places = places;
  copy->hint = hint;
  return copy;
}

bool Error::is(std::string_view class_name) const {
  return exception->cls()->is_subclass_of(exception_class(class_name));
}

std::string describe(Exception& exception) {
  std::string text = exception.cls()->name->text();
  if (const std::string message = message_of(exception); !message.empty()) text += ": " + message;
  if (const std::string hint = hint_of(exception); !hint.empty()) text += ". " + hint;
  if (const Value notes = exception.get("__notes__"_name); notes.is(Kind::List)) {
    for (const Value& note : notes.as<List>()->items()) {
      if (note.is(Kind::Str)) text += "\n" + text_of(note);
    }
  }
  return text;
}

Ref<Exception> make_exception(std::string_view class_name, std::string message) {
  Class* cls = exception_class(class_name);
  if (!cls) bug(fmt::format("there is no exception class {}, for: {}", class_name, message));
  auto exception = make<Exception>(cls);
  exception->set("args"_name, message.empty() ? make_tuple({}) : make_tuple({make_str(std::move(message))}));
  return exception;
}

void raise_name_error(Name name, const std::vector<Name>& visible) {
  const auto error = make_exception("NameError", fmt::format("name '{}' is not defined", name->text()));
  error->set("name"_name, name);
  error->hint = variable_hint(name->text(), visible);
  raise(error);
}

void raise_attribute_error(const Value& object, Name name) {
  const auto error = make_exception("AttributeError", missing_attribute_message(object, name));
  error->set("name"_name, name);
  if (!object.is_symbolic()) error->set("obj"_name, object);
  raise(error);
}

void raise(Ref<Exception> exception) {
  if (exception->places.empty()) exception->places = current_places();
  chain_to_handled(*exception);
  throw Error{std::move(exception)};
}

void raise_message(std::string_view class_name, std::string message) {
  raise(make_exception(class_name, std::move(message)));
}

}  // namespace msc::py
