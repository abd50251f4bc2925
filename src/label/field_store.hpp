#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include "label/arrangement.hpp"
#include "label/runtime_atlas.hpp"
#include "style/field_plan.hpp"

namespace isoglyph {

/// How fields that are not in the atlas yet are made. By default they are made at once.
struct FieldSchedule {
  bool makes_fields = true;       ///< If false, only the fields already in the atlas are returned.
  GlyphBudget* budget = nullptr;  ///< Limits the work on the calling thread.
  const Executor* executor = nullptr;  ///< If set, the fields are generated on this executor.
};

/// Puts what labels need into the run-time atlas, on first use. Each function that returns an entry
/// returns null if the schedule has left the entry for a later frame.
class FieldStore {
 public:
  using Entry = RuntimeAtlas::Entry;

  FieldStore(int max_pages, Host host) : atlas_(max_pages), host_(std::move(host)) {}

  RuntimeAtlas& atlas() { return atlas_; }
  void set_schedule(const FieldSchedule& schedule) { schedule_ = schedule; }
  /// Copies the fields that the executor has finished into the atlas, while the budget lasts.
  void collect_finished(GlyphBudget& budget);
  /// Gives up the fields that the executor has not delivered yet, and frees their room.
  void cancel_jobs();

  /// The field of an unbent part. Its lengths are from the pen of the part's first glyph, in units
  /// that make the part's own em `zoom` long. `slant` leans the outlines.
  Entry* generated(const ShapedText& text, const Part& part, const FieldSpec& spec, double slant,
                   double zoom);
  /// The field of a bent part. Its lengths are from the label's position, in units of `letter_em`.
  Entry* generated(const Arrangement& arrangement, std::size_t part, const FieldSpec& spec,
                   double letter_em);
  /// The field of a part in a label whose first font is a baked atlas. The field has that atlas's
  /// size and range. A glyph of the atlas is copied, with all four channels filled in. Any other
  /// part is generated at `zoom` times its size. The entry's ink is its whole quad. `bent` is as in
  /// Arrangement, and has the id `bent_id`.
  Entry* like_baked(const ShapedText& text, const Part& part, const Shape* bent,
                    std::uint64_t bent_id, double zoom);
  /// The picture of a part that has its own colours, to be shown at `pixels_per_em`. Sets
  /// `pixels_per_em` to the entry's actual resolution. The entry's ink is the whole picture.
  Entry* picture(const ShapedText& text, const Part& part, const Color& foreground,
                 double& pixels_per_em);
  /// A fill's texture, premultiplied, and reduced towards this height. It has a border of one
  /// texel, so that it can repeat.
  Entry* texture(const std::filesystem::path& path, double height_pixels);
  /// Reads the picture, if it has not been read yet.
  void load_texture(const std::filesystem::path& path) { find_texture(path); }

 private:
  struct Texture {
    std::uint64_t id = 0;
    Image<std::uint8_t> picture;
  };
  /// All that is needed to generate a field, on any thread.
  struct Recipe {
    Shape shape;
    double texels_per_em = 1;
    FieldOptions options;
    bool has_mitres = false;
    bool ink_is_quad = false;
  };
  struct Job;

  /// `make` adds the entry to the atlas.
  Entry* find_or_make(const RuntimeAtlas::Key& key, const auto& make);
  void drop_job_entry(Entry& entry);
  Entry& generate(const RuntimeAtlas::Key& key, Recipe recipe);
  Entry& copy_baked(const RuntimeAtlas::Key& key, const ShapedText::Source& source);
  const Texture& find_texture(const std::filesystem::path& path);

  RuntimeAtlas atlas_;
  Host host_;
  FieldSchedule schedule_;
  FieldScratch scratch_;
  std::map<std::filesystem::path, Texture> textures_;
  RecentMap<std::uint64_t, GlyphArt> pictures_{8192};          ///< By the ids of their parts.
  std::vector<std::pair<Entry*, std::shared_ptr<Job>>> jobs_;  ///< Each pins its entry.
  /// Fields that failed on the executor. They are retried on the calling thread, so that it gets
  /// the error.
  std::set<RuntimeAtlas::Key> failed_;
};

}  // namespace isoglyph
