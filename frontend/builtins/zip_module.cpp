// `_zip`, under `zipfile`: archives in memory, through minizip. _zip.pyi documents it.
#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <cstring>
#include <memory>

#include "frontend/builtins/buffer.h"

namespace msc::builtins {
namespace {

constexpr std::size_t kBlock = std::size_t{1} << 20;
constexpr std::size_t kLongestName = UINT16_MAX;
constexpr std::size_t kClosingRecord = 22;
constexpr uLong kMadeOnUnix = 3U << 8U;
constexpr uLong kEncrypted = 1;
constexpr uLong kUtf8Names = 1U << 11U;
constexpr uLong kFileMode = 0100644UL << 16U;
constexpr uLong kEpoch = 0x21UL << 16U;  // 1980-01-01, so that equal contents give equal files.

// What minizip takes for a file: `input` to read, or `output` to write.
struct Memory {
  std::string_view input;
  std::string output;
  std::size_t position = 0;

  static Memory& of(voidpf stream) { return *static_cast<Memory*>(stream); }

  static uLong read(voidpf /*opaque*/, voidpf stream, void* out, uLong wanted) {
    Memory& self = of(stream);
    const std::size_t count =
        self.input.copy(static_cast<char*>(out), wanted, std::min(self.position, self.input.size()));
    self.position += count;
    return count;
  }

  static uLong write(voidpf /*opaque*/, voidpf stream, const void* data, uLong count) {
    Memory& self = of(stream);
    self.output.replace(self.position, count, static_cast<const char*>(data), count);
    self.position += count;
    return count;
  }

  static long seek(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
    Memory& self = of(stream);
    const std::size_t size = self.input.size() + self.output.size();
    self.position = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? self.position
                              : origin == ZLIB_FILEFUNC_SEEK_END ? size
                                                                 : 0);
    return self.position <= size ? 0 : -1;
  }

  zlib_filefunc64_def functions() {
    const auto succeed = [](voidpf, voidpf) { return 0; };
    return {[](voidpf self, const void*, int) { return self; },
            read,
            write,
            [](voidpf, voidpf stream) -> ZPOS64_T { return of(stream).position; },
            seek,
            succeed,
            succeed,
            this};
  }
};

void check(bool is_whole) {
  if (!is_whole) raise("ValueError", "the zip archive is damaged");
}

class Reader {
 public:
  explicit Reader(const Value& archive)
      : buffer_(buffer_of(archive)),
        memory_{buffer_->view},
        functions_(memory_.functions()),
        file_(unzOpen2_64("", &functions_), unzClose) {
    // minizip reads zeros for what is missing of the closing record, and so would find no members.
    const std::size_t closing = memory_.input.rfind("PK\5\6");
    if (!file_ || memory_.input.size() - closing < kClosingRecord)
      raise("ValueError", "it is not a zip archive, or is truncated");
  }

  // The name and the position of each member.
  Value members() {
    std::vector<Value> found;
    unz_global_info64 archive{};
    check(unzGetGlobalInfo64(file_.get(), &archive) == UNZ_OK);
    std::string name(kLongestName, '\0');
    for (ZPOS64_T index = 0; index < archive.number_entry; ++index) {
      unz_file_info64 info{};
      check((index == 0 ? unzGoToFirstFile(file_.get()) : unzGoToNextFile(file_.get())) == UNZ_OK);
      check(unzGetCurrentFileInfo64(file_.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0) == UNZ_OK);
      found.push_back(
          make_tuple({make_system_text({name.data(), info.size_filename}), count_value(unzGetOffset64(file_.get()))}));
    }
    return make_list(std::move(found));
  }

  // The output grows with the data, and never by what the archive claims.
  Value read(std::size_t position) {
    unz_file_info64 info{};
    check(unzSetOffset64(file_.get(), position) == UNZ_OK);
    check(unzGetCurrentFileInfo64(file_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK);
    if ((info.flag & kEncrypted) != 0) raise("ValueError", "the zip archive is encrypted");
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
      raise("ValueError", "the zip archive is compressed by a method other than deflate");
    }
    check(unzOpenCurrentFile(file_.get()) == UNZ_OK);
    std::string data;
    while (data.size() < info.uncompressed_size) {
      poll_interrupt();
      const std::size_t had = data.size();
      const std::size_t wanted = std::min<std::size_t>(kBlock, info.uncompressed_size - had);
      data.resize(had + wanted);
      check(unzReadCurrentFile(file_.get(), &data[had], static_cast<unsigned>(wanted)) == static_cast<int>(wanted));
    }
    if (unzCloseCurrentFile(file_.get()) != UNZ_OK) raise("ValueError", "the zip archive is damaged: a CRC is wrong");
    return make_bytes(std::move(data));
  }

 private:
  Ref<Buffer> buffer_;
  Memory memory_;
  zlib_filefunc64_def functions_;
  std::unique_ptr<void, int (*)(unzFile)> file_;
};

void add_member(zipFile archive, const std::string& name, const std::vector<Ref<Buffer>>& buffers, int level) {
  if (name.size() >= kLongestName || name.find('\0') != std::string::npos)
    raise("ValueError", "a zip archive cannot hold this name");
  std::size_t size = 0;
  for (const Ref<Buffer>& buffer : buffers) size += buffer->view.size();
  const zip_fileinfo info{.dosDate = kEpoch, .external_fa = kFileMode};
  check(zipOpenNewFileInZip4_64(archive, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                                level == 0 ? 0 : Z_DEFLATED, level, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                nullptr, 0, kMadeOnUnix, kUtf8Names, size > INT32_MAX ? 1 : 0) == ZIP_OK);
  for (const Ref<Buffer>& buffer : buffers) {
    for (std::size_t start = 0; start < buffer->view.size(); start += kBlock) {
      poll_interrupt();
      const std::string_view block = buffer->view.substr(start, kBlock);
      check(zipWriteInFileInZip(archive, block.data(), static_cast<unsigned>(block.size())) == ZIP_OK);
    }
  }
  check(zipCloseFileInZip(archive) == ZIP_OK);
}

Value make_archive(const Args& args) {
  Memory memory;
  zlib_filefunc64_def functions = memory.functions();
  const auto finish = [](zipFile file) { zipClose(file, nullptr); };
  std::unique_ptr<void, decltype(finish)> archive(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions), finish);
  for (const Value& member : collect(args[0])) {
    const auto part = [&](int index) { return get_item(member, Value::integer(index)); };
    add_member(archive.get(), text_of(part(0)), buffers_of(part(1)), is_true(part(2)) ? Z_DEFAULT_COMPRESSION : 0);
  }
  archive.reset();
  return make_bytes(std::move(memory.output));
}

}  // namespace

void fill_zip(Module& module) {
  define(module, "members", 1, 1, [](const Args& args) { return Reader(args[0]).members(); });
  define(module, "read", 2, 2, [](const Args& args) { return Reader(args[0]).read(to_int(args[1])); });
  define(module, "archive", 1, 1, make_archive);
}

}  // namespace msc::builtins
