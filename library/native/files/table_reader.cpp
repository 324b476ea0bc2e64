#include "library/native/files/table_reader.h"

#include <charconv>
#include <deque>

#include "frontend/text/delimited.h"
#include "frontend/text/utf8.h"
#include "library/native/arrays/composites.h"
#include "library/native/files/input_file.h"

namespace msc::files {
namespace {

using builtins::count_value;
using text::Fields;

std::string_view trimmed(std::string_view text, std::string_view blanks) {
  while (!text.empty() && blanks.find(text.back()) != std::string_view::npos) text.remove_suffix(1);
  while (!text.empty() && blanks.find(text.front()) != std::string_view::npos) text.remove_prefix(1);
  return text;
}

// It takes the usual spellings alone. The caller has Python judge the rest.
template <class Number>
bool parse(std::string_view text, Number& number) {
  const auto is_blank = [](char byte) { return byte == ' ' || byte == '\t'; };
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && !text.ends_with(')');  // Not "nan(1)".
}

// The lines of some pieces of text, each of which ends where a line does.
class Lines {
 public:
  explicit Lines(const Value& pieces) : pieces_(py::iterate(pieces)) {}

  // With its line break. It is valid until the next call.
  std::optional<std::string_view> next() {
    if (rest_.empty() && !next_piece()) return {};
    std::size_t end = std::min(rest_.find('\n'), rest_.size());
    // A return ends the line too, unless a newline follows it.
    if (has_returns_ && end > 1) end = std::min(end, rest_.substr(0, end - 1).find('\r'));
    const std::string_view line = rest_.substr(0, end + 1);
    rest_.remove_prefix(line.size());
    ++number_;
    return line;
  }

  std::size_t number() const { return number_; }  // Of the latest line, from 1.

 private:
  bool next_piece() {
    py::poll_interrupt();
    piece_ = pieces_->next();
    if (!piece_.is_bound()) return false;
    rest_ = py::text_of(piece_);
    has_returns_ = rest_.find('\r') != std::string_view::npos;
    return true;
  }

  py::Ref<py::Iterator> pieces_;
  Value piece_;
  std::string_view rest_;
  bool has_returns_ = false;
  std::size_t number_ = 0;
};

struct Row {
  Fields fields;
  std::size_t line = 0;
};

// How a line becomes fields.
struct Layout {
  text::RowFormat format;
  std::vector<std::size_t> widths;  // In characters, if the columns have fixed ones.
  bool repeats_width = false;
  bool strips_lines = false;
};

Layout layout_from(const Value& delimiter, const Value& quote, const Value& comments, const Value& strips_lines) {
  Layout layout{.repeats_width = delimiter.is_int(), .strips_lines = py::is_true(strips_lines)};
  if (delimiter.is(py::Kind::Str)) {
    layout.format.delimiter = py::text_of(delimiter);
  } else if (!delimiter.is_none()) {
    for (const Value& width : layout.repeats_width ? std::vector{delimiter} : py::collect(delimiter)) {
      if (py::to_int(width) < 1) py::raise("ValueError", "the width of a column must be positive");
      layout.widths.push_back(size_argument(width));
    }
  }
  if (!quote.is_none()) layout.format.quote = py::text_of(quote);
  for (const Value& mark : py::collect(comments)) layout.format.comments.push_back(py::text_of(mark));
  return layout;
}

class TableReader : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Other; }
  TableReader(py::Class* cls, const Value& pieces, const Layout& layout, std::size_t footer)
      : Object(py::Kind::Other, cls), lines_(pieces), layout_(layout), splitter_(layout.format), footer_(footer) {}
  bool is_mutable() const override { return false; }

  void skip(std::size_t count) {
    while (count > 0 && lines_.next()) --count;
  }

  Value header() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      std::string names(*line);
      if (const std::size_t start = comment_start(names); start < names.size()) {
        names.erase(0, start);
        for (const std::string& mark : layout_.format.comments)
          for (std::size_t at = 0; (at = names.find(mark, at)) != std::string::npos;) names.erase(at, mark.size());
      }
      if (const Fields* fields = split(names)) return list_of(*fields, 0, 1, fields->size());
    }
    return py::make_list({});
  }

  Value first_row() {
    if (!has_ahead(1)) return py::make_list({});
    return list_of(ahead_.front().fields, 0, 1, ahead_.front().fields.size());
  }

  Value read(const std::vector<std::int64_t>& columns, bool takes_all, std::size_t most_rows) {
    cells_.clear();
    row_lines_.clear();
    width_ = columns.size();
    std::int64_t needed = 0;
    for (const std::int64_t column : columns) needed = std::max(needed, column < 0 ? ~column + 1 : column + 1);
    if (takes_all) needed = std::ssize(columns);
    std::vector<Value> misfits;
    const auto add = [&](const Fields& fields, std::size_t line) {
      const auto count = static_cast<std::int64_t>(fields.size());
      if (takes_all ? count != needed : count < needed)
        return misfits.push_back(py::make_tuple({count_value(line), count_value(fields.size())}));
      if (takes_all) {
        cells_.add(fields);
      } else {
        for (const std::int64_t column : columns) cells_.add(fields[column < 0 ? column + count : column]);
      }
      row_lines_.push_back(line);
    };
    while (row_lines_.size() < most_rows) {
      if (footer_ == 0 && ahead_.empty()) {  // The usual case, which copies no row.
        const Fields* fields = next_row();
        if (!fields) break;
        add(*fields, row_line_);
      } else {
        if (!has_ahead(footer_ + 1)) break;
        add(ahead_.front().fields, ahead_.front().line);
        ahead_.pop_front();
      }
    }
    return py::make_tuple({count_value(row_lines_.size()), py::make_list(std::move(misfits))});
  }

  template <class Number>
  Value numbers(ir::DType dtype, std::size_t start, std::size_t count) const {
    check_columns(start, count);
    const std::int64_t shape[] = {std::ssize(row_lines_), static_cast<std::int64_t>(count)};
    ir::Tensor values = ir::Tensor::zeros(dtype, shape);
    auto* out = values.mutable_data<Number>();
    std::vector<Value> places, texts;
    for (std::size_t row = 0, place = 0; row < row_lines_.size(); ++row) {
      for (std::size_t column = start; column < start + count; ++column, ++place) {
        const std::string_view cell = cells_[row * width_ + column];
        if (parse(cell, out[place])) continue;
        places.push_back(count_value(place));
        texts.push_back(builtins::make_text(cell));
      }
    }
    return py::make_tuple({arrays::make_array(arrays::Family::NumPy, tracing::data_of(std::move(values))),
                           py::make_list(std::move(places)), py::make_list(std::move(texts))});
  }

  Value strings(std::size_t column, std::size_t most_rows) const {
    check_columns(column, 1);
    return list_of(cells_, column, width_, std::min(most_rows, row_lines_.size()));
  }

  Value code_points(py::Class* cls, std::size_t column, std::int64_t width) const {
    check_columns(column, 1);
    std::vector<std::string_view> cells(row_lines_.size());
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = cells_[row * width_ + column];
    return arrays::string_rows(cls, cells, ir::DType::U32, width);
  }

  Value line_of(std::size_t row) const {
    if (row >= row_lines_.size()) py::raise("IndexError", "the batch has no row {}", row);
    return count_value(row_lines_[row]);
  }

 private:
  static Value list_of(const Fields& fields, std::size_t first, std::size_t step, std::size_t count) {
    std::vector<Value> items(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = builtins::make_text(fields[first + i * step]);
    return py::make_list(std::move(items));
  }

  void check_columns(std::size_t start, std::size_t count) const {
    if (start > width_ || count > width_ - start) py::raise("IndexError", "the batch has {} columns", width_);
  }

  std::size_t comment_start(std::string_view line) const {
    std::size_t start = line.size();
    for (const std::string& mark : layout_.format.comments) start = std::min(start, line.find(mark));
    return start;
  }

  // The row that starts with this line. Null if it is blank.
  const Fields* split(std::string_view line) {
    row_line_ = lines_.number();
    if (!layout_.widths.empty()) return cut(trimmed(line.substr(0, comment_start(line)), "\r\n"));
    if (layout_.strips_lines) line = trimmed(line.substr(0, comment_start(line)), " \r\n");
    while (splitter_.feed(line) == text::RowSplitter::Outcome::Continues) {
      const std::optional<std::string_view> next = lines_.next();
      if (!next) {
        splitter_.finish();
        break;
      }
      line = *next;
    }
    const Fields& fields = splitter_.fields();
    const bool is_blank =
        fields.size() == 0 || (fields.size() == 1 && !splitter_.is_quoted(0) && trimmed(fields[0], " \t").empty());
    return is_blank ? nullptr : &fields;
  }

  const Fields* cut(std::string_view line) {
    if (line.empty()) return nullptr;
    fixed_.clear();
    while (layout_.repeats_width ? !line.empty() : fixed_.size() < layout_.widths.size()) {
      const std::size_t bytes = text::byte_offset(line, layout_.widths[layout_.repeats_width ? 0 : fixed_.size()]);
      fixed_.add(line.substr(0, bytes));
      line.remove_prefix(bytes);
    }
    return &fixed_;
  }

  const Fields* next_row() {
    while (const std::optional<std::string_view> line = lines_.next())
      if (const Fields* fields = split(*line)) return fields;
    return nullptr;
  }

  bool has_ahead(std::size_t count) {
    while (ahead_.size() < count) {
      const Fields* fields = next_row();
      if (!fields) return false;
      ahead_.push_back({*fields, row_line_});
    }
    return true;
  }

  Lines lines_;
  Layout layout_;
  text::RowSplitter splitter_;
  Fields fixed_;
  std::size_t row_line_ = 0;  // Where the latest row starts.
  std::size_t footer_;
  std::deque<Row> ahead_;  // Rows that were looked at, or that may turn out to be the footer.

  // The latest batch.
  Fields cells_;
  std::size_t width_ = 0;
  std::vector<std::size_t> row_lines_;
};

Value read_batch(TableReader& self, const Args& args) {
  std::vector<std::int64_t> columns;
  for (const Value& column : py::collect(args[0])) columns.push_back(py::to_int(column));
  return self.read(columns, py::is_true(args[1]), size_argument(args[2]));
}

Value read_numbers(TableReader& self, const Args& args) {
  const std::size_t start = size_argument(args[0]), count = size_argument(args[1]);
  try {
    return py::is_true(args[2]) ? self.numbers<double>(ir::DType::F64, start, count)
                                : self.numbers<std::int64_t>(ir::DType::I64, start, count);
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace

void define_table_reader(py::Module& module) {
  py::Class* cls = py::Class::create(py::intern("TableReader"));
  cls->static_method("__new__", [cls](const Args& args) -> Value {
    args.rest().expect("TableReader", 6, 6);
    py::require_host("a table is read");
    return py::make<TableReader>(cls, args[1], layout_from(args[2], args[3], args[4], args[5]), size_argument(args[6]));
  });
  const builtins::Methods<TableReader> methods(cls);
  methods.add("skip", 1, 1, +[](TableReader& self, const Args& args) { self.skip(size_argument(args[0])); });
  methods.add("header", 0, 0, +[](TableReader& self, const Args&) { return self.header(); });
  methods.add("first_row", 0, 0, +[](TableReader& self, const Args&) { return self.first_row(); });
  methods.add("read", 3, 3, read_batch);
  methods.add("numbers", 3, 3, read_numbers);
  methods.add(
      "strings", 1, 2, +[](TableReader& self, const Args& args) {
        return self.strings(size_argument(args[0]), args.size() > 1 ? size_argument(args[1]) : builtins::kMany);
      });
  methods.add(
      "line_of", 1, 1, +[](TableReader& self, const Args& args) { return self.line_of(size_argument(args[0])); });
  methods.add(
      "code_points", 3, 3, +[](TableReader& self, const Args& args) {
        return self.code_points(arrays::class_argument(args[0]), size_argument(args[1]), py::to_int(args[2]));
      });
  module.set("TableReader", cls);
}

}  // namespace msc::files
