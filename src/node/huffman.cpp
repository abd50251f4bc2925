#include "node/huffman.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

constexpr std::uint32_t kLongestCode = 15;

/// Returns the depths of a Huffman tree's leaves. `weights` must be in ascending order. The inner
/// nodes are then made in ascending order too, so the lightest node is always at the front of one
/// of two queues.
std::vector<std::uint32_t> leaf_depths(std::vector<std::uint32_t> weights) {
  const std::size_t leaves = weights.size();
  std::vector<std::size_t> parents((2 * leaves) - 1);
  std::size_t leaf = 0;
  std::size_t joined = leaves;
  const auto take_lightest = [&] {
    const bool is_leaf =
        leaf < leaves && (joined == weights.size() || weights[leaf] <= weights[joined]);
    const std::size_t node = is_leaf ? leaf++ : joined++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) weights.push_back(take_lightest() + take_lightest());

  std::vector<std::uint32_t> depths(parents.size());
  for (std::size_t node = depths.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

}  // namespace

std::vector<HuffmanCode> huffman_codes(std::span<const std::uint32_t> counts) {
  // Decoders need a complete tree, so the first two symbols always get codes.
  std::vector<std::pair<std::uint32_t, std::size_t>> used;
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0 || symbol < 2) used.emplace_back(counts[symbol], symbol);
  }
  std::ranges::sort(used);

  // Raising the smallest weights makes the tree shallower.
  std::vector<std::uint32_t> depths(used.size(), kLongestCode + 1);
  for (std::uint32_t least = 1; std::ranges::max(depths) > kLongestCode; least *= 2) {
    std::vector<std::uint32_t> weights(used.size());
    for (std::size_t i = 0; i < used.size(); ++i) weights[i] = std::max(used[i].first, least);
    depths = leaf_depths(std::move(weights));
  }

  std::vector<HuffmanCode> codes(counts.size());
  for (std::size_t i = 0; i < used.size(); ++i) codes[used[i].second].length = depths[i];
  std::uint32_t next = 0;
  for (std::uint32_t length = 1; length <= kLongestCode; ++length, next *= 2) {
    for (HuffmanCode& code : codes) {
      if (code.length == length) code.bits = reversed_bits(next++, length);
    }
  }
  return codes;
}

std::uint32_t reversed_bits(std::uint32_t bits, std::uint32_t count) {
  std::uint32_t reversed = 0;
  for (std::uint32_t i = 0; i < count; ++i) reversed = (reversed << 1U) | ((bits >> i) & 1U);
  return reversed;
}

}  // namespace isoglyph
