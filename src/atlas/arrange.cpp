#include "atlas/arrange.hpp"

#include <algorithm>
#include <cmath>

#include "atlas/grid.hpp"
#include "base/error.hpp"

namespace isoglyph {
namespace {

/// A one-channel box is 0 all round its border, unless a padding or the range cuts into the glyph.
/// In a grid they are shared even then, since the bounds depend on it.
bool can_share_borders(const ArrangeOptions& options) {
  if (channel_count(options.type) > 1 || options.whole_boxes) return false;
  if (options.grid) return true;
  const auto least = [](const Padding& p) { return std::min({p.left, p.bottom, p.right, p.top}); };
  const Range range = options.box.range.value;
  return range.outer < std::min(range.inner, 0.0) && least(options.box.inner_padding.value) >= 0 &&
         least(options.box.outer_padding.value) >= 0;
}

/// Tries sizes and dimensions on an atlas, which is left with the last that fitted.
class TightLayout {
 public:
  TightLayout(Atlas& atlas, const ArrangeOptions& options)
      : atlas_(&atlas),
        options_(options.box),
        whole_size_(options.whole_boxes),
        overlap_(atlas.shares_borders ? 1 : 0) {}

  void set_size(double texels_per_em) {
    atlas_->texels_per_em = texels_per_em;
    boxed_.clear();
    boxes_.clear();
    for (AtlasFont& font : atlas_->fonts) {
      const double scale = texels_per_em * font.ems_per_unit();
      for (AtlasGlyph& glyph : font.glyphs) {
        if (!glyph.bounds.has_area()) continue;
        const auto padded =
            padded_bounds(glyph.shape, glyph.bounds, options_, texels_per_em, font.ems_per_unit());
        glyph.box = {tight_side(padded.left, padded.right, scale, options_.align.x),
                     tight_side(padded.bottom, padded.top, scale, options_.align.y)};
        if (glyph.box.empty()) continue;
        boxed_.push_back(&glyph);
        boxes_.push_back({glyph.box.x.texels - overlap_, glyph.box.y.texels - overlap_});
      }
    }
  }

  [[nodiscard]] bool is_blank() const { return boxes_.empty(); }

  bool fits(Extent page, int pages = 1) {
    const auto placements = pack(boxes_, {page.width - overlap_, page.height - overlap_}, pages);
    if (!placements) return false;
    atlas_->page = page;
    for (std::size_t i = 0; i < boxed_.size(); ++i) {
      boxed_[i]->placement = (*placements)[i];
      atlas_->page_count = std::max(atlas_->page_count, (*placements)[i].page + 1);
    }
    return true;
  }

  /// What a page needs for any one glyph.
  [[nodiscard]] Extent largest_box() const {
    Extent most;
    for (const Extent box : boxes_) {
      most = {std::max(most.width, box.width + overlap_),
              std::max(most.height, box.height + overlap_)};
    }
    return most;
  }

  Extent shrink_page(Constraint constraint) {
    double area = 0;
    for (const Extent box : boxes_) area += static_cast<double>(box.area());
    const auto page = smallest_extent(constraint, std::llround(std::min(area, 1e18)),
                                      [&](Extent extent) { return fits(extent); });
    if (!page) {
      fail(ErrorCode::over_limit,
           "at size {:g} the glyphs need more than the limit of {} x {} texels; use a smaller "
           "size or range, or fewer glyphs",
           atlas_->texels_per_em, kMaxAtlasSide, kMaxAtlasSide);
    }
    return *page;
  }

  std::optional<double> grow_glyphs(Extent page, double guess) {
    const auto fits_at = [&](double size) {
      set_size(size);
      return fits(page);
    };
    const std::optional<double> size = largest_size(guess, whole_size_, fits_at);
    if (size) fits_at(*size);
    return size;
  }

 private:
  Atlas* atlas_;
  BoxOptions options_;
  bool whole_size_;
  int overlap_;
  std::vector<AtlasGlyph*> boxed_;
  std::vector<Extent> boxes_;
};

[[noreturn]] void fail_to_fit(TightLayout& layout, Extent page, double size) {
  layout.set_size(size);
  const Extent needed = layout.shrink_page(Constraint::square4);
  const std::optional<double> largest = layout.grow_glyphs(page, size);
  fail(ErrorCode::does_not_fit,
       "the glyphs do not fit in {} x {} at size {:g}; they need {} x {}, or {}, or several pages",
       page.width, page.height, size, needed.width, needed.height,
       largest && *largest >= 1
           ? fmt::format("a size of at most {:g}", std::floor(*largest * 10) / 10)
           : "a smaller range");
}

void fill_pages(TightLayout& layout, Extent page, const ArrangeOptions& options) {
  const Extent box = layout.largest_box();
  if (!page.holds(box)) {
    fail(ErrorCode::does_not_fit,
         "at size {:g} a page must be at least {} x {} to hold the largest glyph",
         starting_size(options), box.width, box.height);
  }
  if (!layout.fits(page, max_pages(options))) {
    fail(ErrorCode::over_limit,
         "the glyphs need over {} pages of {} x {}, which is the limit; use a smaller size",
         max_pages(options), page.width, page.height);
  }
}

void arrange_tightly(Atlas& atlas, const ArrangeOptions& options) {
  TightLayout layout(atlas, options);
  const bool required = options.texels_per_em || options.least_texels_per_em;
  const double size = starting_size(options);
  layout.set_size(size);
  if (!options.dimensions) {
    if (layout.is_blank()) fail("all the glyphs are blank; choose some that draw something");
    layout.shrink_page(options.constraint.value_or(Constraint::square4));
  } else if (options.paged) {
    fill_pages(layout, *options.dimensions, options);
    return;
  } else if (!layout.fits(*options.dimensions) && required) {
    fail_to_fit(layout, *options.dimensions, size);
  }
  if (options.texels_per_em || layout.is_blank()) return;
  const Extent page = options.dimensions.value_or(atlas.page);
  if (!layout.grow_glyphs(page, size)) fail_to_fit(layout, page, size);
}

}  // namespace

double starting_size(const ArrangeOptions& options) {
  const double least = options.least_texels_per_em.value_or(kDefaultTexelsPerEm);
  return options.texels_per_em.value_or(options.whole_boxes ? std::ceil(least) : least);
}

int max_pages(const ArrangeOptions& options) {
  if (!options.paged || !options.dimensions) return 1;
  const std::int64_t most =
      Extent{kMaxAtlasSide, kMaxAtlasSide}.area() / options.dimensions->area();
  return static_cast<int>(std::min<std::int64_t>(most, kMaxPages));
}

Atlas arrange(std::vector<AtlasFont> fonts, ArrangeOptions options) {
  if (is_mask(options.type)) options.box.range = {kMaskRangeTexels, Unit::pixel};
  if (!is_mitered(options.type)) options.box.miter_limit = 0;

  Atlas atlas;
  atlas.type = options.type;
  atlas.fonts = std::move(fonts);
  atlas.shares_borders = can_share_borders(options);
  atlas.is_paged = options.paged;
  if (options.grid) {
    arrange_in_grid(atlas, options, *options.grid);
  } else {
    arrange_tightly(atlas, options);
  }
  atlas.range_texels = options.box.range.in_texels(atlas.texels_per_em);
  atlas.outer_padding_texels = options.box.outer_padding.in_texels(atlas.texels_per_em);
  return atlas;
}

}  // namespace isoglyph
