#include "backend/runtime/routines.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/runtime/run.h"
#include "backend/runtime/site.h"
#include "middle/bufferize/conventions.h"
#include "middle/ir/donation.h"
#include "middle/tensor/storage.h"
#include "support/interrupt.h"

namespace msc::runtime {
namespace {

constexpr std::int64_t kFirstTapeRecords = 8;

Run& run_of(Context* context) { return *static_cast<Run*>(context); }

bool is_unique(const Buffer* buffer) { return buffer->references == 1 && buffer->storage->references == 1; }

std::span<Buffer*> buffers_of_record(const Buffer* tape, std::int64_t record) {
  return {static_cast<Buffer**>(tape->data) + record * tape->record_words,
          static_cast<std::size_t>(tape->record_buffers)};
}

// Borrows the tape.
Buffer* widened(Run& run, const Buffer* tape, std::int64_t length, const ir::Type* from, const ir::Type* to) {
  const auto words = static_cast<std::int64_t>(word_count(to));
  Buffer* wide = run.wrap(ir::allocate_recurring(length * words * sizeof(Word)));
  wide->records = wide->record_capacity = length;
  wide->record_words = static_cast<std::int32_t>(words);
  wide->record_buffers = bufferize::in_registers(to) ? 0 : 1;
  const auto* source = static_cast<const Word*>(tape->data);
  auto* target = static_cast<Word*>(wide->data);
  for (std::int64_t record = 0; record < length; ++record) {
    if (from->is_tensor()) {
      if (!bufferize::in_registers(from)) ++std::bit_cast<Buffer*>(*source)->references;
      ir::Tensor element = run.read(from, source);
      run.write(element, to, target);
    } else {
      *target++ =
          std::bit_cast<Word>(widened(run, std::bit_cast<Buffer*>(source[0]), source[1], from->element, to->element));
      *target++ = source[1];
      source += 2;
    }
  }
  return wide;
}

}  // namespace

Buffer* allocate(Context* context, std::int64_t site, std::uint64_t bytes) noexcept {
  Run& run = run_of(context);
  return run.guard(site, [&] { return run.wrap(ir::allocate_recurring(bytes)); });
}

void release(Context* context, Buffer* buffer) noexcept { run_of(context).release(buffer); }

Buffer* make_unique(Context* context, std::int64_t site, Buffer* buffer, std::uint64_t bytes) noexcept {
  if (is_unique(buffer)) return buffer;
  Buffer* copy = allocate(context, site, bytes);
  if (copy) std::memcpy(copy->data, buffer->data, bytes);
  release(context, buffer);
  return copy;
}

Buffer* reuse(Context* context, std::int64_t site, Buffer* dying, std::uint64_t bytes) noexcept {
  if (!is_unique(dying)) return allocate(context, site, bytes);
  ++dying->references;
  return dying;
}

Buffer* make_room(Context* context, std::int64_t site, Buffer* tape, std::int64_t length, std::int64_t record_words,
                  std::int64_t record_buffers) noexcept {
  if (tape->references == 1 && length < tape->record_capacity) {
    while (tape->records > length)
      for (Buffer* element : buffers_of_record(tape, --tape->records)) release(context, element);
    return tape;
  }
  const std::int64_t record_bytes = std::max<std::int64_t>(record_words, 1) * static_cast<std::int64_t>(sizeof(Word));
  Buffer* grown = allocate(context, site, std::max(2 * length, kFirstTapeRecords) * record_bytes);
  if (!grown) return nullptr;
  grown->records = length;
  grown->record_capacity = grown->storage->capacity / record_bytes;
  grown->record_words = static_cast<std::int32_t>(record_words);
  grown->record_buffers = static_cast<std::int32_t>(record_buffers);
  if (length > 0) std::memcpy(grown->data, tape->data, length * record_bytes);
  for (std::int64_t record = 0; record_buffers > 0 && record < length; ++record)
    for (Buffer* element : buffers_of_record(grown, record)) ++element->references;
  release(context, tape);
  return grown;
}

void pop_record(Buffer* tape, std::int64_t length) noexcept {
  if (tape->references == 1 && tape->records == length) {
    --tape->records;
  } else {
    for (Buffer* element : buffers_of_record(tape, length - 1)) ++element->references;
  }
}

Buffer* widen_stack(Context* context, std::int64_t site_index, Buffer* tape, std::int64_t length) noexcept {
  Run& run = run_of(context);
  const Site& site = run.image.sites[site_index];
  Buffer* wide = run.guard(
      site_index, [&] { return widened(run, tape, length, site.operands[0]->element, site.results[0]->element); });
  run.release(tape);
  return wide;
}

Status perform(Context* context, std::int64_t site_index, Word* words) noexcept {
  Run& run = run_of(context);
  const Site& site = run.image.sites[site_index];
  const bool done = run.guard(site_index, [&] {
    const Word* next = words;
    for (const ir::Type* type : site.operands) run.operands.push_back(run.read(type, next));
    perform_site(site, run.operands, *run.host,
                 [&](ir::Tensor& result, const ir::Type* type) { run.write(result, type, words); });
    return true;
  });
  run.operands.clear();
  return done ? 0 : 1;
}

Status draw(Context* context, std::int64_t site, std::int64_t method, std::uint64_t* state,
            const random::Request* request) noexcept {
  const bool done = run_of(context).guard(site, [&] {
    random::fill_by_number(method, state, *request);
    return true;
  });
  return done ? 0 : 1;
}

void trap(Context* context, std::int64_t site_index, const Word* words) noexcept {
  Run& run = run_of(context);
  run.guard(site_index, [&]() -> bool { raise_trap(run.image.sites[site_index], words); });
}

void commit(Context* context) noexcept {
  if (auto* donor = dynamic_cast<ir::Donor*>(run_of(context).host)) donor->donate();
}

Status poll_interrupt(Context* context, std::int64_t site, std::int64_t too_deep) noexcept {
  const bool go_on = run_of(context).guard(site, [&] {
    if (take_interrupt()) throw ir::OpError{"KeyboardInterrupt", ""};
    if (too_deep != 0) throw ir::OpError{"RecursionError", "maximum recursion depth exceeded"};
    return true;
  });
  return go_on ? 0 : 1;
}

const void* find_routine(std::string_view name) {
#define MSC_FIND(routine) \
  if (name == "msc_" #routine) return reinterpret_cast<const void*>(routine);
  MSC_ROUTINES(MSC_FIND)
  return nullptr;
}

}  // namespace msc::runtime
