#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "label/parts.hpp"

namespace isoglyph {

/// The layouts of the labels that were used lately.
class LayoutCache {
 public:
  struct Entry {
    SetText text;
    std::array<std::optional<Parts>, 2> parts;
    std::uint64_t last_frame = 0;
  };

  explicit LayoutCache(OnWarning on_warning) : engine_(std::move(on_warning)) {}

  /// Drops old entries. All others stay where they are.
  void start_frame();
  Entry& find(const Label& label);
  const Parts& parts_of(Entry& entry, const Label& label, bool merge_joined);
  FontLibrary& fonts() { return engine_.fonts(); }

 private:
  LayoutEngine engine_;
  PartFinder finder_;
  std::unordered_map<std::string, Entry> entries_;
  std::string key_;
  std::uint64_t frame_ = 0;
  std::size_t glyphs_ = 0;
  std::size_t glyphs_kept_ = 0;  ///< At the last sweep.
};

}  // namespace isoglyph
