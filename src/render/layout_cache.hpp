#pragma once

#include <string>
#include <unordered_map>

#include "isoglyph/text_geometry.hpp"
#include "label/letter_animation.hpp"

namespace isoglyph {

/// The layouts of the labels that were used lately.
class LayoutCache {
 public:
  struct Entry {
    LabelGeometry set;
    std::uint64_t kept_until_frame = 0;
    std::vector<PartClusters> clusters{};  ///< For a label that is animated, of `clustered_parts`.
    const Parts* clustered_parts = nullptr;
  };

  LayoutCache(OnWarning on_warning, Host host)
      : geometry_builder_(std::move(on_warning), std::move(host)) {}

  void start_frame() {
    ++frame_;
    trim();
  }
  /// Once enough have gathered, drops the entries that no late frame kept, and their fonts.
  void trim();
  void keep(Entry& entry) const { entry.kept_until_frame = frame_ + kFramesKept; }
  Entry& find(const Label& label);
  /// As `find`, but a label that wraps is not added, since the next call may well be for another
  /// width. The result is valid until the next call.
  LabelGeometry& measure(const Label& label);
  TextGeometry text_geometry(const Label& label);
  const Parts& parts_of(Entry& entry, const Label& label) {
    return geometry_builder_.parts_of(entry.set, label);
  }
  FontLibrary& fonts() { return geometry_builder_.fonts(); }

 private:
  /// A program may prepare several lists in turn.
  static constexpr std::uint64_t kFramesKept = 8;

  /// A label that wraps, as it was last laid out. It keeps its shaped text.
  struct Draft {
    std::string key;
    LabelGeometry set;
  };

  using Entries = std::unordered_map<std::string, Entry>;

  Entry* look_up(const Label& label);
  Entry& add(LabelGeometry set);
  Entry& add_unwrapped(const Label& label);
  LabelGeometry& draft_of(const Label& label);

  GeometryBuilder geometry_builder_;
  std::vector<Draft> drafts_;  ///< By the hashes of their texts.
  Entries entries_;
  std::vector<Entries::node_type>
      spare_entries_;  ///< Dropped at the last trim, and kept for their memory.
  std::string key_;
  std::uint64_t frame_ = 0;
  std::size_t glyphs_ = 0;
  std::size_t glyphs_kept_ = 0;  ///< At the last trim.
  std::size_t fonts_kept_ = 0;
};

}  // namespace isoglyph
