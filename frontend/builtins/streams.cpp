// Open files, the standard streams and print. The library's `io` adds decoding and the rest of a file's interface.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "frontend/builtins/strings.h"
#include "frontend/objects/dialect.h"

namespace msc::builtins {
namespace {

Class* stream_class;

class Stream : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Other; }
  Stream(std::FILE* file, Value name, bool takes_text)
      : Object(Kind::Other, stream_class), name(std::move(name)), takes_text(takes_text), file_(file) {}
  ~Stream() override {
    if (!file_ || is_standard() || std::fclose(file_) == 0) return;
    const std::string text = fmt::format("Exception ignored in closing {}: {}\n", repr(name), std::strerror(errno));
    std::fputs(text.c_str(), stderr);
  }

  bool is_mutable() const override { return false; }
  bool is_closed() const { return file_ == nullptr; }

  std::FILE* file() const {
    require_host("a file is used");
    if (!file_) raise("ValueError", "I/O operation on closed file.");
    return file_;
  }

  void check(bool succeeded) const {
    if (succeeded) return;
    const int code = errno;
    if (file_) std::clearerr(file_);
    raise_os_error(code, name);
  }

  void write(std::string_view data) const { check(std::fwrite(data.data(), 1, data.size(), file()) == data.size()); }

  void close() {
    if (!file_) return;
    const bool standard = is_standard();
    std::FILE* open = file();
    file_ = nullptr;
    check((standard ? std::fflush(open) : std::fclose(open)) == 0);
  }

  const Value name;
  const bool takes_text;

 private:
  bool is_standard() const { return file_ == stdin || file_ == stdout || file_ == stderr; }

  std::FILE* file_;
};

std::size_t size_limit(const Args& args) {
  return static_cast<std::size_t>(args.size() > 0 && is_given(args[0]) ? to_int(args[0]) : -1);
}

Value read(Stream& self, const Args& args) {
  constexpr std::size_t kFirstBlock = 1 << 16;
  const std::size_t wanted = size_limit(args);
  std::string data;
  while (data.size() < wanted) {
    poll_interrupt();
    const std::size_t had = data.size();
    const std::size_t block = std::min(wanted - had, std::max(had, kFirstBlock));
    data.resize(had + block);
    data.resize(had + std::fread(&data[had], 1, block, self.file()));
    if (data.size() < had + block) break;
  }
  self.check(!std::ferror(self.file()));
  std::clearerr(self.file());
  return make_bytes(std::move(data));
}

Value read_line(Stream& self, const Args& args) {
  std::FILE* file = self.file();
  const std::size_t most = size_limit(args);
  poll_interrupt();
  std::string line;
  for (int c = 0; c != '\n' && line.size() < most && (c = getc_unlocked(file)) != EOF;) line += static_cast<char>(c);
  self.check(!std::ferror(file));
  std::clearerr(file);
  return make_bytes(std::move(line));
}

// The standard streams take text, which compiled code writes as it prints.
Value write(Stream& self, const Args& args) {
  if (self.takes_text && !is_str(args[0]))
    raise("TypeError", "write() argument must be str, not {}", type_name(args[0]));
  if (self.takes_text && staging) {
    const Value arguments[] = {&self, args[0]};
    staging->print(stream_class->lookup("write"_name), {arguments, 2});
    return text_call(builtins_module().get("len"_name), args);
  }
  require_host("a file is written");
  if (!self.takes_text || !skips_print()) self.write(self.takes_text ? text_of(args[0]) : data_of(args[0]));
  return length(args[0]);
}

void flush(Stream& self, const Args& /*args*/) {
  const Value stream = &self;
  if (self.takes_text && staging) return staging->print(stream_class->lookup("flush"_name), {&stream, 1});
  if (!self.takes_text || !skips_print()) self.check(std::fflush(self.file()) == 0);
}

Module& sys() {
  static Module* const module = import_module("sys").get();
  return *module;
}

Value print(const Args& args) {
  if (staging) {
    staging->print(builtins_module().get("print"_name), args);
    return Value::none();
  }
  if (skips_print()) return Value::none();
  const Value line = interpreter.dialect && args.keywords.empty() ? interpreter.dialect->print_line : Value();
  const ScopedValue in_python(interpreter.dialect, nullptr);  // What `print` calls is host code.
  const auto options = Args{args.end(), 0, args.keywords}.bind("print", {"sep", "end", "file", "flush"}, 0);
  const auto option = [&](std::size_t index, std::string_view otherwise) -> std::string_view {
    if (!is_given(options[index])) return otherwise;
    if (!is_str(options[index])) {
      raise("TypeError", "{} must be None or a string, not {}", index == 0 ? "sep" : "end", type_name(options[index]));
    }
    return text_of(options[index]);
  };
  const std::string_view separator = option(0, line.is_bound() ? "\n" : " ");
  std::string text;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (i > 0) text += separator;
    text += str(line.is_bound() ? call(line, {args[i]}) : args[i]);
  }
  text += option(1, "\n");
  const Value file = is_given(options[2]) ? options[2] : sys().get("stdout"_name);
  if (!is_given(file)) return Value::none();
  if (class_of(file) == stream_class && file.as<Stream>()->takes_text) {
    file.as<Stream>()->write(text);
  } else {
    call_method(file, "write"_name, {make_str(std::move(text))});
  }
  if (flag(options[3])) call_method(file, "flush"_name);
  return Value::none();
}

}  // namespace

void install_streams() {
  Class* cls = stream_class = Class::create("Stream"_name);
  const Methods<Stream> methods(cls);
  methods.add("read", 0, 1, read);
  methods.add("readline", 0, 1, read_line);
  methods.add("write", 1, 1, write);
  methods.add("writelines", 1, 1, [](Stream& self, const Args& args) {
    for (const Value& line : collect(args[0])) write(self, {&line, 1});
  });
  methods.add("flush", 0, 0, flush);
  methods.add("seek", 2, 2, [](Stream& self, const Args& args) {
    self.check(fseeko(self.file(), to_int(args[0]), static_cast<int>(to_int(args[1]))) == 0);
    return Value::integer(ftello(self.file()));
  });
  methods.add("tell", 0, 0, [](Stream& self, const Args&) {
    const off_t position = ftello(self.file());
    self.check(position >= 0);
    return Value::integer(position);
  });
  methods.add("truncate", 1, 1, [](Stream& self, const Args& args) {
    self.check(std::fflush(self.file()) == 0 && ftruncate(fileno(self.file()), to_int(args[0])) == 0);
    return args[0];
  });
  methods.add("close", 0, 0, [](Stream& self, const Args&) { self.close(); });
  methods.add("fileno", 0, 0, [](Stream& self, const Args&) { return Value::integer(fileno(self.file())); });
  methods.add("isatty", 0, 0,
              [](Stream& self, const Args&) { return Value::boolean(isatty(fileno(self.file())) == 1); });
  cls->getter("closed", [](const Value& self) { return Value::boolean(self.as<Stream>()->is_closed()); });
  cls->getter("name", [](const Value& self) { return self.as<Stream>()->name; });
  cls->getter("buffer", [](const Value& self) -> Value {
    const Stream& stream = *self.as<Stream>();
    return stream.takes_text ? make<Stream>(stream.file(), stream.name, false) : self;
  });
  cls->set("encoding"_name, "utf-8"_name);

  builtins_module().function("print", print);
  builtins_module().pass_choices({"print"});
}

void add_standard_streams(Module& sys) {
  const Value output = make<Stream>(stdout, "<stdout>"_name, true);
  const Value errors = make<Stream>(stderr, "<stderr>"_name, true);
  for (const char* name : {"stdout", "__stdout__"}) sys.set(name, output);
  for (const char* name : {"stderr", "__stderr__"}) sys.set(name, errors);
  sys.postponed["stdin"_name] = [&sys] {
    const Value bytes =
        call(import_from("io", "BufferedFile"), {make<Stream>(stdin, "<stdin>"_name, false), "rb"_name});
    sys.set("stdin", call(import_from("io", "TextIOWrapper"), {bytes}));
  };
}

Value open_stream(const Args& args) {
  const std::string mode = text_of(args[1]) + "e";
  std::FILE* file = args[0].is_int() ? fdopen(static_cast<int>(args[0].as_int()), mode.c_str())
                                     : std::fopen(path_of(args[0]).c_str(), mode.c_str());
  const int code = errno;
  const Value name = args[0].is_int() ? args[0] : make_system_text(path_of(args[0]));
  if (!file) raise_os_error(code, name);
  return make<Stream>(file, name, false);
}

void flush_streams() {
  if (std::fflush(nullptr) != 0) raise_os_error(errno);
}

}  // namespace msc::builtins
