// Unpacks the other modules. LZMA makes them a fifth smaller than gzip does.

#include <cstddef>
#include <cstdint>

#include <lzma.h>

#include "web.hpp"

namespace {

lzma_stream stream = LZMA_STREAM_INIT;

}  // namespace

WEB_EXPORT bool web_start_unpacking(const std::uint8_t* packed, std::size_t size) {
  stream.next_in = packed;
  stream.avail_in = size;
  return lzma_alone_decoder(&stream, UINT64_MAX) == LZMA_OK;
}

/// Unpacks up to `room` bytes and returns their number, which is less than `room` only at the end.
/// A module is unpacked in many calls, because a browser can switch to optimized code only between
/// calls.
WEB_EXPORT std::size_t web_unpack_more(std::uint8_t* plain, std::size_t room) {
  stream.next_out = plain;
  stream.avail_out = room;
  const lzma_ret status = lzma_code(&stream, LZMA_RUN);
  return status == LZMA_OK || status == LZMA_STREAM_END ? room - stream.avail_out : 0;
}
