// After any sequence of changes, a LabelBatch draws what a new batch would draw.

#include <cmath>

#include <gmock/gmock.h>

#include "batch/cell_pool.hpp"
#include "support/batches.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

constexpr int kSceneSide = 160;

/// All that the test has told a batch about one label.
struct Told {
  LabelId id = LabelId::none;
  Label label;
  int style = -1;
  LabelTransform transform;
  LabelFacing facing = LabelFacing::fixed;
  Color tint{1, 1, 1, 1};
  double opacity = 1;
  bool is_visible = true;
  std::optional<LabelClip> clip;
  int z_index = 0;
  double reveal = LabelBatch::kRevealAll;
  std::vector<ClusterPose> poses;
  std::vector<LetterAnimation> animations;
};

/// What a renderer has, if it uploads only what each list says has changed.
struct Uploaded {
  std::vector<Cell> table;
  std::vector<std::uint8_t> atlas;
  std::uint64_t revision = 0;

  BatchList take(BatchList list) {
    const bool is_next = revision == list.dirty_since;
    revision = list.revision;
    table.resize(list.table.size(), {9, 9, 9, 9});
    atlas.resize(std::size_t{4} *
                 static_cast<std::size_t>(list.atlas_width * (list.atlas_height + 1)));
    const auto copy = [&](const auto* from, auto* to, std::ptrdiff_t width, std::ptrdiff_t size,
                          std::span<const BatchList::Rect> dirty, BatchList::Rect whole) {
      for (const BatchList::Rect& rect : is_next ? dirty : std::span(&whole, 1)) {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
          const std::ptrdiff_t start = ((y * width) + rect.x) * size;
          std::copy_n(from + start, rect.width * size, to + start);
        }
      }
    };
    copy(list.table.data(), table.data(), DrawList::kTableWidth, 1, list.dirty_table,
         {0, 0, DrawList::kTableWidth, table_rows_of(list.table)});
    copy(list.atlas, atlas.data(), list.atlas_width, 4, list.dirty_atlas,
         {0, 0, list.atlas_width, list.atlas_rows_used});
    list.table = table;
    list.atlas = atlas.data();
    return list;
  }
};

float between(double least, double most) {
  return static_cast<float>(least + ((most - least) * pick(0, 100) / 100));
}

template <class Value>
Value one_of(std::initializer_list<Value> values) {
  return std::data(values)[pick(0, static_cast<int>(values.size()) - 1)];
}

std::string any_text() {
  return one_of<std::string>(
      {"", "1", "42", "office_", "Два\nряда", "عربي ok", "e\u0302x\xE6", "a longer line of text"});
}

Style any_style() {
  Style style = label_of("", kDejaVu, one_of({9.0, 20.0, 33.0}),
                         one_of({"", R"("preset": "outline")", R"("preset": "shadow")",
                                 R"("preset": "neon")", R"("preset": "comic")",
                                 R"("preset": "ghost")", R"("halo": {"mode": "lighten"})"}))
                    .style;
  if (pick(0, 11) == 0) style.font = {"/no/such.ttf"};
  return style;
}

class Play {
 public:
  Play() {
    for (Style& style : styles_) style_ids_.push_back(batch_.add_style(style = any_style()));
  }

  void edit() {
    if (labels_.empty() || (labels_.size() < 8 && pick(0, 5) == 0)) {
      Told& told = labels_.emplace_back(Told{.label = {any_text()}, .style = pick(0, 2)});
      told.id = batch_.add(told.label.text, style_ids_[static_cast<std::size_t>(told.style)]);
      batch_.set_transform(told.id, told.transform = {{between(0, 100), between(20, 160), 0}});
      return;
    }
    const auto told = labels_.begin() + pick(0, static_cast<int>(labels_.size()) - 1);
    const int kind = pick(0, 15);
    if (kind == 0) {
      batch_.remove(told->id);
      labels_.erase(told);
    } else if (kind < 8) {
      edit_appearance(*told, kind);
    } else {
      edit_content(*told, kind);
    }
  }

  void run_frame(bool settles) {
    frame_.time_seconds += pick(0, 1) * 0.21;
    if (pick(0, 3) == 0) frame_.order = static_cast<DrawOrder>(pick(0, 2));
    if (pick(0, 3) == 0) {
      frame_.camera.matrix[12] = between(-2, 0);
      frame_.camera.matrix[3] = one_of({0.0F, 0.002F});
    }
    frame_.budget_seconds = settles ? kNoBudget : 0;
    const BatchList* list = &batch_.update(frame_);
    RC_ASSERT(!settles || list->waiting == 0U);
    // Now and then the renderer misses a list.
    if (!settles && pick(0, 4) == 0) return;
    const Bitmap drawn = picture_of(uploaded_.take(*list), frame_.camera);
    if (!settles) return;

    LabelBatch fresh({.atlas_pages = 2});
    for (const Told& told : labels_) tell(fresh, told);
    const BatchList& expected = fresh.update(frame_);
    RC_ASSERT(list->skipped.size() >= expected.skipped.size());
    RC_ASSERT(compare(drawn, picture_of(expected, frame_.camera)).worst == 0);
  }

 private:
  void edit_appearance(Told& told, int kind) {
    const LabelId id = told.id;
    if (kind == 1) batch_.set_facing(id, told.facing = static_cast<LabelFacing>(pick(0, 2)));
    if (kind == 2) batch_.set_tint(id, told.tint = {1, between(0, 1), 1, one_of({1.0, 0.7})});
    if (kind == 3)
      batch_.set_opacity(id, told.opacity = one_of({0.0, 0.5, 1.0, 1.0, std::nan("")}));
    if (kind == 4) batch_.set_visible(id, told.is_visible = pick(0, 2) > 0);
    if (kind == 5) batch_.set_z_index(id, told.z_index = pick(-1, 1));
    if (kind == 6)
      batch_.set_clip(
          id, told.clip = one_of<std::optional<LabelClip>>({{}, LabelClip{20, 30, 110, 120}}));
    if (kind == 7) {
      told.transform = {{one_of({between(0, 120), between(0, 120), 9000.0F}), between(0, 160),
                         between(-0.5, 0.5)},
                        one_of({0.2F, 1.0F, 1.3F, 4.0F}),
                        one_of({0.0F, 25.0F})};
      batch_.set_transform(id, told.transform);
    }
  }

  void edit_content(Told& told, int kind) {
    const LabelId id = told.id;
    const auto style = static_cast<std::size_t>(pick(0, 2));
    if (kind <= 9) {
      const std::string text = any_text();
      if (text != told.label.text) told.label.spans.clear();
      batch_.set_text(id, told.label.text = text);
    }
    if (kind == 10) batch_.set_reveal(id, told.reveal = one_of({1.0, 3.5, LabelBatch::kRevealAll}));
    if (kind == 11) {
      told.poses.assign(static_cast<std::size_t>(pick(0, 2)),
                        {0, between(-1, 1), one_of({1.0F, 1.4F}), 0, between(0, 1)});
      batch_.set_poses(id, told.poses);
    }
    if (kind == 12) {
      told.animations.assign(
          static_cast<std::size_t>(pick(0, 1)),
          one_of({LetterAnimation::wave(), LetterAnimation::shake(), LetterAnimation::fade()}));
      batch_.set_animations(id, told.animations);
    }
    if (kind == 13) batch_.replace_style(style_ids_[style], styles_.at(style) = any_style());
    if (kind == 14) {
      told.style = static_cast<int>(style);
      batch_.set_style(id, style_ids_[style]);
    }
    if (kind == 15) {
      told.label = {one_of({told.label.text, any_text()}), any_style(), between(-9, 9)};
      told.label.wrap_width = one_of({0.0, 70.0});
      told.label.curvature = one_of({0.0, 0.1});
      if (told.label.text.starts_with('o')) told.label.spans = {{0, 2, {}, Color{0, 1, 0, 1}}};
      told.style = pick(-1, 2);
      batch_.set_label(
          id, told.label,
          told.style < 0 ? StyleId::none : style_ids_[static_cast<std::size_t>(told.style)]);
    }
  }

  void tell(LabelBatch& batch, const Told& told) const {
    Label label = told.label;
    if (told.style >= 0) label.style = styles_.at(static_cast<std::size_t>(told.style));
    const LabelId id = batch.add(label);
    batch.set_transform(id, told.transform);
    batch.set_facing(id, told.facing);
    batch.set_tint(id, told.tint);
    batch.set_opacity(id, told.opacity);
    batch.set_visible(id, told.is_visible);
    batch.set_clip(id, told.clip);
    batch.set_z_index(id, told.z_index);
    batch.set_reveal(id, told.reveal);
    batch.set_poses(id, told.poses);
    batch.set_animations(id, told.animations);
  }

  LabelBatch batch_{{.atlas_pages = 2}};
  std::array<Style, 3> styles_;
  std::vector<StyleId> style_ids_;
  std::vector<Told> labels_;
  BatchFrame frame_ = flat_frame(kSceneSide, kSceneSide);
  Uploaded uploaded_;
};

TEST(BatchProperty, RandomEditsGiveThePixelsOfAFreshBatch) {
  expect_property(25, [] {
    Play play;
    for (int frame = 0; frame < 60; ++frame) {
      for (int edits = pick(0, 6); edits > 0; --edits) play.edit();
      play.run_frame(frame % 4 == 3);
    }
  });
}

TEST(BatchProperty, ThePoolsBlocksNeverOverlapAndTheirRoomIsReused) {
  expect_property(30, [] {
    CellPool pool;
    std::vector<CellPool::Block> blocks(60);
    for (int step = 0; step < 1000; ++step) {
      const auto which = static_cast<std::size_t>(pick(0, 59));
      CellPool::Block& block = blocks[which];
      for (const Cell& cell : pool.cells().subspan(block.first, block.size))
        RC_ASSERT(cell[0] == static_cast<float>(which));
      // The blocks grow as time goes on, so no room can be reused unless free blocks join.
      const auto size = static_cast<std::size_t>(pick(0, 1) == 0 ? 0 : pick(step / 8, step / 4));
      pool.resize(block, size);
      RC_ASSERT(block.size >= size && (block.size == 0 || block.first >= kSlotCells));
      std::ranges::fill(pool.cells().subspan(block.first, block.size), to_cell(which, 0, 0, 0));
    }
    RC_ASSERT(pool.cells().size() <= 16384U);
  });
}

}  // namespace
}  // namespace isoglyph::test
