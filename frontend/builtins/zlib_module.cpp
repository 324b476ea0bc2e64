// `_zlib`, under `zlib` and `gzip`: checksums, and whole streams in memory. Damaged data is a ValueError.
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "frontend/builtins/buffer.h"

namespace msc::builtins {
namespace {

constexpr std::size_t kSmallestBlock = std::size_t{1} << 14;
constexpr std::size_t kLargestBlock = std::size_t{1} << 24;
constexpr int kMemoryLevel = 8;

const Bytef* bytes_of(std::string_view data) { return reinterpret_cast<const Bytef*>(data.data()); }

template <uLong (*kUpdate)(uLong, const Bytef*, z_size_t), int kInitial>
Value checksum(const Args& args) {
  const Ref<Buffer> data = buffer_of(args[0]);
  const auto sum = static_cast<std::uint32_t>(args.size() > 1 ? to_int(args[1]) : kInitial);
  return Value::integer(static_cast<std::uint32_t>(kUpdate(sum, bytes_of(data->view), data->view.size())));
}

void check_start(int status) {
  if (status != Z_OK) raise("ValueError", "invalid compression level or window size");
}

// Runs `stream` to its end. `input` is left with what follows that.
std::string drain(z_stream& stream, int (*step)(z_streamp, int), int last_flush, std::string_view& input) {
  std::string output;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    poll_interrupt();
    const std::size_t had = output.size();
    const std::size_t room = std::clamp(had, kSmallestBlock, kLargestBlock);
    const std::size_t offered = std::min(input.size(), kLargestBlock);
    output.resize(had + room);
    stream.next_in = bytes_of(input);
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(&output[had]);
    stream.avail_out = static_cast<uInt>(room);
    status = step(&stream, offered == input.size() ? last_flush : Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) raise("EOFError", "the stream is truncated");
    if (status != Z_OK && status != Z_STREAM_END) raise("ValueError", "{}", stream.msg ? stream.msg : zError(status));
    input.remove_prefix(offered - stream.avail_in);
    output.resize(had + room - stream.avail_out);
  }
  return output;
}

Value compressed(const Args& args) {
  const Ref<Buffer> data = buffer_of(args[0]);
  z_stream stream{};
  check_start(deflateInit2(&stream, static_cast<int>(to_int(args[1])), Z_DEFLATED, static_cast<int>(to_int(args[2])),
                           kMemoryLevel, Z_DEFAULT_STRATEGY));
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ending(&stream, deflateEnd);
  std::string_view input = data->view;
  return make_bytes(drain(stream, deflate, Z_FINISH, input));
}

// The contents of the stream that starts at an offset, and where it ends. Raises EOFError if it is cut short.
Value decompressed(const Args& args) {
  const Ref<Buffer> data = buffer_of(args[0]);
  std::string_view input = data->view.substr(std::min(static_cast<std::size_t>(to_int(args[1])), data->view.size()));
  z_stream stream{};
  check_start(inflateInit2(&stream, static_cast<int>(to_int(args[2]))));
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ending(&stream, inflateEnd);
  const Value output = make_bytes(drain(stream, inflate, Z_NO_FLUSH, input));
  return make_tuple({output, count_value(data->view.size() - input.size())});
}

}  // namespace

void fill_zlib(Module& module) {
  define(module, "crc32", 1, 2, checksum<crc32_z, 0>);
  define(module, "adler32", 1, 2, checksum<adler32_z, 1>);
  define(module, "deflate", 3, 3, compressed);
  define(module, "inflate", 3, 3, decompressed);
}

}  // namespace msc::builtins
