// Deflate (RFC 1951) for PNG strips. ISA-L does not run in WebAssembly, and zlib's fastest levels
// take over a third of a bake's time there. Like ISA-L, this encoder tries only one earlier
// position for each match.

#include "image/deflate.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include <zlib.h>

#include "node/huffman.hpp"

namespace isoglyph {
namespace {

constexpr std::uint32_t kShortestMatch = 4;
constexpr std::uint32_t kLongestMatch = 258;
constexpr std::uint32_t kWindow = 32768;
constexpr std::uint32_t kHashBits = 14;
constexpr std::uint32_t kEndOfBlock = 256;
constexpr std::size_t kLiteralSymbols = 286;  ///< Includes the symbols for match lengths.
constexpr std::size_t kDistanceSymbols = 30;

/// WebAssembly is little-endian, which the matcher and the writer rely on.
template <class Word>
Word word_at(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

std::uint32_t hash_of(std::uint32_t word) { return (word * 0x9E3779B1U) >> (32 - kHashBits); }

/// A length or a distance, as a symbol and the plain bits that follow the symbol.
struct Coded {
  std::uint8_t symbol;
  std::uint8_t extra_count;
  std::uint16_t extra;
};

/// Codes `value` on a logarithmic scale, with 2 to the power of `fine_bits` symbols per doubling.
Coded on_log_scale(std::uint32_t value, std::uint32_t fine_bits) {
  const std::uint32_t count =
      static_cast<std::uint32_t>(std::bit_width(value | (1U << fine_bits))) - 1 - fine_bits;
  return {static_cast<std::uint8_t>((count << fine_bits) + (value >> count)),
          static_cast<std::uint8_t>(count),
          static_cast<std::uint16_t>(value & ((1U << count) - 1))};
}

/// Literal bytes up to `start`, followed by a copy of earlier bytes up to `end`.
struct Match {
  std::uint32_t start, end;
  Coded length, distance;
};

std::uint32_t common_length(const std::uint8_t* a, const std::uint8_t* b, std::uint32_t most) {
  std::uint32_t length = kShortestMatch;
  for (; length + 8 <= most; length += 8) {
    const auto difference = word_at<std::uint64_t>(a + length) ^ word_at<std::uint64_t>(b + length);
    if (difference != 0)
      return length + static_cast<std::uint32_t>(std::countr_zero(difference) / 8);
  }
  while (length < most && a[length] == b[length]) ++length;
  return length;
}

/// The output buffer needs 8 spare bytes after the last byte that is written.
class BitWriter {
 public:
  explicit BitWriter(std::uint8_t* out) : out_(out) {}

  /// At most 56 bits.
  void put(std::uint64_t bits, std::uint32_t count) {
    pending_ |= bits << count_;
    count_ += count;
    std::memcpy(out_, &pending_, sizeof pending_);
    out_ += count_ / 8;
    pending_ >>= count_ & ~7U;
    count_ %= 8;
  }
  void put(HuffmanCode code) { put(code.bits, code.length); }
  void put(HuffmanCode code, Coded value) {
    put(code.bits | (std::uint64_t{value.extra} << code.length), code.length + value.extra_count);
  }
  void finish_byte() { put(0, (8 - count_) % 8); }
  [[nodiscard]] const std::uint8_t* end() const { return out_; }

 private:
  std::uint8_t* out_;
  std::uint64_t pending_ = 0;
  std::uint32_t count_ = 0;
};

/// The codes' lengths are written plainly, in 4 bits each. Packing them would save 100 bytes a
/// strip.
void write_header(BitWriter& writer, std::span<const HuffmanCode> literals,
                  std::span<const HuffmanCode> distances) {
  constexpr std::uint32_t kRepeatSymbols = 3;
  constexpr std::uint32_t kLengthSymbols = 16;
  writer.put(2, 2);  // The block has codes of its own.
  writer.put(kLiteralSymbols - 257, 5);
  writer.put(kDistanceSymbols - 1, 5);
  writer.put(kRepeatSymbols + kLengthSymbols - 4, 4);
  for (std::uint32_t i = 0; i < kRepeatSymbols + kLengthSymbols; ++i)
    writer.put(i < kRepeatSymbols ? 0 : 4, 3);
  for (const auto codes : {literals, distances}) {
    for (const HuffmanCode code : codes) writer.put(reversed_bits(code.length, 4), 4);
  }
}

}  // namespace

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

std::uint32_t adler32_of(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint32_t>(adler32_z(1, bytes.data(), bytes.size()));
}

struct StripDeflater::State {
  std::vector<std::uint32_t> last_seen;  ///< The last position of each hash of 4 bytes.
  std::vector<Match> matches;
  std::vector<std::uint32_t> literal_counts, distance_counts;
  std::vector<std::uint8_t> deflated;

  void find_matches(std::span<const std::uint8_t> strip) {
    last_seen.assign(1U << kHashBits, 0);
    literal_counts.assign(kLiteralSymbols, 0);
    distance_counts.assign(kDistanceSymbols, 0);
    matches.clear();
    const auto size = static_cast<std::uint32_t>(strip.size());
    std::uint32_t at = 0;
    while (at + kShortestMatch <= size) {
      const auto word = word_at<std::uint32_t>(&strip[at]);
      const std::uint32_t from = std::exchange(last_seen[hash_of(word)], at);
      if (at - from - 1 >= kWindow || word_at<std::uint32_t>(&strip[from]) != word) {
        ++literal_counts[strip[at++]];
        continue;
      }
      const std::uint32_t length =
          common_length(&strip[from], &strip[at], std::min(size - at, kLongestMatch));
      const Match match{at, at + length,
                        length == kLongestMatch ? Coded{28, 0, 0} : on_log_scale(length - 3, 2),
                        on_log_scale(at - from - 1, 1)};
      ++literal_counts[kEndOfBlock + 1 + match.length.symbol];
      ++distance_counts[match.distance.symbol];
      matches.push_back(match);
      at = match.end;
      if (at + kShortestMatch > size) break;
      // Also hash the positions just before the match's end. This makes an atlas 7% smaller, at
      // little cost.
      for (std::uint32_t place = at - 3; place < at; ++place)
        last_seen[hash_of(word_at<std::uint32_t>(&strip[place]))] = place;
    }
    for (const std::uint8_t byte : strip.subspan(at)) ++literal_counts[byte];
    ++literal_counts[kEndOfBlock];
  }

  std::string_view write_block(std::span<const std::uint8_t> strip, bool is_last) {
    const std::vector<HuffmanCode> literals = huffman_codes(literal_counts);
    const std::vector<HuffmanCode> distances = huffman_codes(distance_counts);
    // Neither a literal nor a match takes more than 15 bits for each of its bytes.
    deflated.resize((2 * strip.size()) + 1024);
    BitWriter writer(deflated.data());
    writer.put(is_last ? 1 : 0, 1);
    write_header(writer, literals, distances);
    std::uint32_t at = 0;
    for (const Match& match : matches) {
      for (; at < match.start; ++at) writer.put(literals[strip[at]]);
      writer.put(literals[kEndOfBlock + 1 + match.length.symbol], match.length);
      writer.put(distances[match.distance.symbol], match.distance);
      at = match.end;
    }
    for (const std::uint8_t byte : strip.subspan(at)) writer.put(literals[byte]);
    writer.put(literals[kEndOfBlock]);
    // An empty stored block brings the next strip to the start of a byte.
    if (!is_last) writer.put(0, 3);
    writer.finish_byte();
    if (!is_last) writer.put(0xFFFF0000U, 32);
    return {reinterpret_cast<const char*>(deflated.data()),
            static_cast<std::size_t>(writer.end() - deflated.data())};
  }
};

StripDeflater::StripDeflater() : state_(std::make_unique<State>()) {}

StripDeflater::~StripDeflater() = default;

std::string_view StripDeflater::compress(std::span<std::uint8_t> strip, bool is_last) {
  state_->find_matches(strip);
  return state_->write_block(strip, is_last);
}

}  // namespace isoglyph
