// Every routine that compiled code may call, as "msc_" and its name. The JIT and exported libraries both bind these.
#pragma once

#include "backend/runtime/abi.h"
#include "backend/runtime/launch.h"
#include "middle/tensor/product/product.h"
#include "middle/tensor/random/draw.h"

namespace msc::runtime {

using ir::product_f32;
using ir::product_f64;
using random::default_exponential;
using random::default_normal;
using random::default_uniform;
using random::draw_one;

// Advances the state, which nothing else refers to. `method` is a random::Method's number.
Status draw(Context* context, std::int64_t site, std::int64_t method, std::uint64_t* state,
            const random::Request* request) noexcept;

}  // namespace msc::runtime

// clang-format off
#define MSC_ROUTINES(X)                                                                                          \
  X(allocate) X(release) X(make_unique) X(reuse) X(make_room) X(pop_record) X(widen_stack) X(perform) X(commit) \
  X(trap) X(poll_interrupt) X(chunk_count) X(launch) X(fill) X(combine) X(product_f32) X(product_f64)           \
  X(draw) X(draw_one) X(default_uniform) X(default_normal) X(default_exponential)
// clang-format on
