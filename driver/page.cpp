#include "driver/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "driver/page_template.h"
#include "frontend/syntax/source.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/serialize/print.h"

namespace msc::driver {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos)
      out += c;
    else
      out += fmt::format("&#{};", static_cast<int>(c));
  }
  return out;
}

// The counts that the page's table shows for a stage.
struct Census {
  std::map<std::string_view, int> operations;
  int total = 0;
  std::int64_t tape_bytes = 0;  // If each push runs once.
  bool has_symbolic_tape = false;

  explicit Census(const ir::Module& module) {
    for (const ir::Function& function : module.functions) {
      walk(function, function.body, [&](ir::OpId, const ir::Op& op) {
        ++operations[name_of(op.code)];
        ++total;
        if (op.code == ir::Opcode::Push) add_tape(*function.type_of(op.operands[1]));
      });
    }
  }

  void add_tape(const ir::Type& element) {
    if (element.is_tensor() && element.is_static())
      tape_bytes += element.count() * static_cast<std::int64_t>(size_of(element.dtype));
    else
      has_symbolic_tape = true;
  }

  int count(ir::Opcode code) const {
    const auto found = operations.find(name_of(code));
    return found == operations.end() ? 0 : found->second;
  }

  std::string text() const {
    std::string out;
    for (const auto& [name, number] : operations) out += fmt::format("{}{} {}", out.empty() ? "" : ", ", number, name);
    return out;
  }
};

}  // namespace

// As "0:12 1:3": the file and line of the operation, and of each call that led to it.
std::string Page::origins(const ir::Location* location) {
  std::string text;
  for (; location; location = location->caller) {
    if (std::ranges::count(files_, location->file) == 0) files_.push_back(location->file);
    const std::string key =
        fmt::format("{}:{}", std::ranges::find(files_, location->file) - files_.begin(), location->line);
    live_lines_.insert(key);
    text.append(text.empty() ? "" : " ").append(key);
  }
  return text;
}

void Page::add_stage(std::string_view name, const ir::Module& module) {
  entry_ = module.entry().name;
  const Census census(module);
  rows_ += fmt::format(R"(<tr data-stage="{0}"><th><button>{0}</button><td>{1}<td>{2}<td>{3}<td>{4}<td>{5}{6}<td>)",
                       name, census.total, census.count(ir::Opcode::Loop), census.count(ir::Opcode::Kernel),
                       census.count(ir::Opcode::Push), census.has_symbolic_tape ? "&ge; " : "", census.tape_bytes);

  std::vector<const ir::Op*> ops;
  std::istringstream text(to_text(module, &ops));
  listings_ += fmt::format("<section data-stage=\"{0}\"><h2>{0}</h2><p>{1}</p>\n", name, census.text());
  std::string line;
  for (const ir::Op* op : ops) {
    std::getline(text, line);
    listings_ += fmt::format("<div data-from=\"{}\"{}>{}</div>\n", origins(op ? op->location : nullptr),
                             op && op->code == ir::Opcode::Kernel ? " class=\"kernel\"" : "", escaped(line));
  }
  listings_ += "</section>\n";
}

std::string Page::sources() const {
  std::string html;
  for (std::size_t file = 0; file < files_.size(); ++file) {
    const syntax::Source* source = syntax::find_source(files_[file]);
    if (!source) continue;
    html += fmt::format("<section><h2>{}</h2>\n", escaped(files_[file]));
    int number = 1;
    std::istringstream text{std::string(source->text)};
    for (std::string line; std::getline(text, line); ++number) {
      const std::string key = fmt::format("{}:{}", file, number);
      html += fmt::format("<div data-line=\"{}\" data-number=\"{}\"{}>{}</div>\n", key, number,
                          live_lines_.contains(key) ? " tabindex=\"0\"" : "", escaped(line));
    }
    html += "</section>\n";
  }
  return html;
}

std::string Page::html() const {
  const std::map<std::string_view, std::string> parts = {
      {"title", escaped(entry_)}, {"rows", rows_}, {"sources", sources()}, {"listings", listings_}};
  std::string page;
  std::string_view rest = kPageTemplate;
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    page.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace msc::driver
