#include "frontend/builtins/csv_module.h"

#include "frontend/builtins/strings.h"
#include "frontend/text/delimited.h"

namespace msc::builtins {
namespace {

using Outcome = text::RowSplitter::Outcome;

[[noreturn]] void fail(std::string message) {
  raise(call(import_from("csv", "Error"), {make_str(std::move(message))}).as<Exception>());
}

Value split_row(const Args& args) {
  const auto mark = [&](std::size_t index) { return is_given(args[index]) ? text_of(args[index]) : ""; };
  const text::RowFormat format{mark(2), mark(3), mark(4), {}, flag(args[5]), flag(args[6]), flag(args[7])};
  text::RowSplitter splitter(format);
  Outcome outcome = splitter.feed(text_of(args[0]));
  while (outcome == Outcome::Continues) {
    const Value line = call(args[1]);
    if (line.is_none()) {
      if (format.is_strict) fail("unexpected end of data");
      splitter.finish();
      break;
    }
    outcome = splitter.feed(text_of(line));
  }
  if (outcome == Outcome::StrayLineBreak)
    fail("new-line character seen in unquoted field: open the file with newline=''");
  if (outcome == Outcome::TextAfterQuote) fail(fmt::format("'{}' expected after '{}'", format.delimiter, format.quote));

  std::vector<Value> fields;
  for (std::size_t i = 0; i < splitter.fields().size(); ++i) {
    const std::string_view field = splitter.fields()[i];
    const bool is_number = flag(args[8]) && !field.empty() && !splitter.is_quoted(i);
    fields.push_back(is_number ? call(types.real, {make_text(field)}) : make_text(field));
  }
  return make_list(std::move(fields));
}

}  // namespace

void fill_csv(Module& module) { define(module, "split_row", 9, 9, split_row); }

}  // namespace msc::builtins
