// The state of one run of a compiled program. Private to this layer.
#pragma once

#include <deque>
#include <exception>
#include <utility>
#include <vector>

#include "backend/runtime/program.h"

namespace msc::runtime {

class Run : public Context {
 public:
  explicit Run(const Image& image);

  // Takes over one reference to the storage.
  Buffer* wrap(ir::Storage* storage);
  void release(Buffer* buffer) noexcept {
    if (--buffer->references == 0) destroy(buffer);
  }
  void release_all() noexcept;

  // Each advances `words` past the value. A tensor that is written in registers stays as it was.
  void write(ir::Tensor& tensor, const ir::Type* type, Word*& words);
  ir::Tensor read(const ir::Type* type, const Word*& words);

  // The action's result, or a zero with its exception kept. An OpError with no location takes the site's.
  template <class Action>
  auto guard(std::int64_t site, Action action) noexcept -> decltype(action()) {
    try {
      return action();
    } catch (...) {
      keep_exception(site);
      return {};
    }
  }

  const Image& image;
  ir::Host* host = nullptr;
  std::exception_ptr failure;
  std::vector<Word> entry_words;
  std::vector<ir::Tensor> operands;  // Of the primitive being performed.

 private:
  void destroy(Buffer* buffer) noexcept;
  void recycle(Buffer* buffer) noexcept;
  void keep_exception(std::int64_t site) noexcept;

  std::vector<Buffer> constant_buffers_;
  std::vector<Buffer*> constant_table_;
  std::deque<Buffer> buffers_;
  Buffer* free_ = nullptr;
  std::int64_t live_ = 0;
};

}  // namespace msc::runtime
