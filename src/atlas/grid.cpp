#include "atlas/grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"

namespace isoglyph {
namespace {

int rows_for(int count, int columns) { return (count + columns - 1) / columns; }

class GridLayout {
 public:
  GridLayout(Atlas& atlas, const ArrangeOptions& options, const GridOptions& grid)
      : atlas_(&atlas), options_(&options), grid_(&grid), overlap_(atlas.shares_borders ? 1 : 0) {
    for (AtlasFont& font : atlas.fonts) {
      for (AtlasGlyph& glyph : font.glyphs) {
        if (glyph.bounds.has_area()) members_.push_back({&glyph, font.ems_per_unit()});
      }
    }
  }

  void arrange() {
    if (members_.empty()) fail("all the glyphs are blank; choose some that draw something");
    std::optional<Extent> page = options_->dimensions;
    if (!page && !grid_->cell && options_->constraint) {
      page = page_for(cell_for(starting_size(*options_))).first;
    }
    const Extent cell = choose_cell(page);
    const auto columns_in = [&](Extent given) {
      return columns_.value_or(
          grid_->columns.value_or(std::max((given.width - overlap_) / cell.width, 1)));
    };
    const auto [size, columns] = page ? std::pair(*page, columns_in(*page)) : page_for(cell);
    const int rows = std::min(rows_for(count(), columns), size.height / cell.height);
    if (std::int64_t{columns} * cell.width > size.width || rows == 0 ||
        std::int64_t{rows} * columns * max_pages(*options_) < count()) {
      fail(ErrorCode::does_not_fit,
           "{} cells of {} x {} do not fit in {} x {}; use larger dimensions or a smaller size",
           count(), cell.width, cell.height, size.width, size.height);
    }
    atlas_->page = size;
    atlas_->page_count = rows_for(count(), rows * columns);
    atlas_->grid = Grid{cell, columns, rows};
    fill_cells(*atlas_->grid, choose_size(cell));
  }

 private:
  struct Member {
    AtlasGlyph* glyph;
    double ems_per_unit;
    Bounds<Design> padded{};  ///< From the glyph's origin, at the size last measured.
  };

  [[nodiscard]] int count() const { return static_cast<int>(members_.size()); }

  /// On an axis where the origin is fixed, each glyph takes the interval that holds them all.
  void measure(double size) {
    Bounds<Em> all;
    for (Member& member : members_) {
      const double k = member.ems_per_unit;
      member.padded =
          padded_bounds(member.glyph->shape, member.glyph->bounds, options_->box, size, k);
      const Bounds<Design>& b = member.padded;
      all.include({b.left * k, b.bottom * k, b.right * k, b.top * k});
    }
    for (auto& [glyph, k, b] : members_) {
      if (grid_->fixed_origin.x) std::tie(b.left, b.right) = std::pair(all.left / k, all.right / k);
      if (grid_->fixed_origin.y) std::tie(b.bottom, b.top) = std::pair(all.bottom / k, all.top / k);
    }
  }

  /// The smallest that cuts no glyph.
  Extent tight_cell(double size) {
    measure(size);
    Vec2 most;
    for (const auto& [glyph, ems_per_unit, b] : members_) {
      const double scale = size * ems_per_unit;
      most = {std::max(most.x, (b.right * scale) - (b.left * scale)),
              std::max(most.y, (b.top * scale) - (b.bottom * scale))};
    }
    const auto side = [&](double extent, bool aligned, bool fixed) {
      const double texels = std::ceil(extent) + (aligned && !fixed ? 2 : 1) - overlap_;
      return static_cast<int>(std::clamp(texels, 1.0, 2.0 * kMaxAtlasSide));
    };
    return {side(most.x, options_->box.align.x, grid_->fixed_origin.x),
            side(most.y, options_->box.align.y, grid_->fixed_origin.y)};
  }

  Extent cell_for(double size) { return raised(tight_cell(size), grid_->cell_constraint); }

  std::optional<double> size_for(Extent cell) {
    return largest_size(starting_size(*options_), options_->whole_boxes,
                        [&](double size) { return cell.holds(tight_cell(size)); });
  }

  [[nodiscard]] Extent share_of(Extent page, int columns) const {
    return lowered(
        {(page.width - overlap_) / columns, (page.height - overlap_) / rows_for(count(), columns)},
        grid_->cell_constraint);
  }

  /// The squarest page, and its number of columns.
  [[nodiscard]] std::pair<Extent, int> page_for(Extent cell) const {
    constexpr double kExactFitDiscount = 0.875;
    std::optional<std::pair<Extent, int>> best;
    std::pair best_cost{std::numeric_limits<double>::infinity(), 0.0};
    const double square_columns = std::ceil(std::sqrt(count())) - 0.25;  // Breaks ties.
    const int most = std::min(grid_->columns.value_or(count()), kMaxAtlasSide / cell.width);
    for (int columns = grid_->columns.value_or(1); columns <= most; ++columns) {
      if (rows_for(count(), columns) > kMaxAtlasSide / cell.height) continue;
      const Extent page = raised({columns * cell.width, rows_for(count(), columns) * cell.height},
                                 options_->constraint.value_or(Constraint::none));
      const std::pair cost{(std::pow(page.width, 2) + std::pow(page.height, 2)) *
                               (columns * cell.width == page.width ? kExactFitDiscount : 1),
                           std::abs(columns - square_columns)};
      if (cost >= best_cost) continue;
      best = {page, columns};
      best_cost = cost;
    }
    if (!best) {
      fail(ErrorCode::over_limit,
           "{} cells of {} x {} need more than the limit of {} texels a side; use a smaller size "
           "or other columns",
           count(), cell.width, cell.height, kMaxAtlasSide);
    }
    return *best;
  }

  Extent choose_cell(std::optional<Extent> page) {
    if (grid_->cell) return *grid_->cell;
    if (!page || options_->paged) return cell_for(starting_size(*options_));
    if (!grid_->columns && options_->texels_per_em) return cell_for(starting_size(*options_));
    const Extent share = share_of(*page, grid_->columns ? *grid_->columns : best_columns(*page));
    if (share.width < 1 || share.height < 1) {
      fail(ErrorCode::does_not_fit, "{} cells do not fit in {} x {}; use larger dimensions",
           count(), page->width, page->height);
    }
    if (grid_->columns) return share;
    const Extent snug = cell_for(size_for(share).value_or(0));
    return share.holds(snug) ? snug : share;
  }

  /// The number that leaves room for the largest glyphs.
  int best_columns(Extent page) {
    constexpr double kExactFitBonus = 1.125;
    const Extent typical = tight_cell(starting_size(*options_));
    double best_score = -1;
    for (int columns = 1; columns <= std::min(count(), page.width); ++columns) {
      const Extent share = share_of(page, columns);
      const double score = std::min(static_cast<double>(share.width) / typical.width,
                                    static_cast<double>(share.height) / typical.height) *
                           (share.width * columns == page.width ? kExactFitBonus : 1);
      if (score > best_score) std::tie(columns_, best_score) = std::pair(columns, score);
    }
    return columns_.value_or(1);
  }

  double choose_size(Extent cell) {
    const std::optional<double> largest = size_for(cell);
    if (!largest) {
      fail("the range and the padding alone fill a cell of {} x {}; use larger cells", cell.width,
           cell.height);
    }
    if (options_->paged && !grid_->cell) return starting_size(*options_);
    return options_->texels_per_em.value_or(
        std::max(*largest, options_->least_texels_per_em.value_or(0)));
  }

  void fill_cells(Grid& grid, double size) {
    atlas_->texels_per_em = size;
    grid.cuts_glyphs = !grid.cell.holds(tight_cell(size));
    const AxisFlags align = options_->box.align;
    int index = 0;
    for (const auto& [glyph, ems_per_unit, b] : members_) {
      const double scale = size * ems_per_unit;
      glyph->box = {centered_side(b.left, b.right, scale, align.x, grid.cell.width + overlap_),
                    centered_side(b.bottom, b.top, scale, align.y, grid.cell.height + overlap_)};
      const int row = index / grid.columns;
      glyph->placement = {(index % grid.columns) * grid.cell.width,
                          atlas_->page.height - (((row % grid.rows) + 1) * grid.cell.height),
                          row / grid.rows};
      ++index;
    }
    const GlyphBox box = members_.front().glyph->box;
    if (grid_->fixed_origin.x) grid.origin_x = (-box.x.start - 0.5) / size;
    if (grid_->fixed_origin.y) grid.origin_y = (-box.y.start - 0.5) / size;
  }

  Atlas* atlas_;
  const ArrangeOptions* options_;
  const GridOptions* grid_;
  int overlap_;
  std::vector<Member> members_;
  std::optional<int> columns_;  ///< If they were chosen along with the cell.
};

}  // namespace

void arrange_in_grid(Atlas& atlas, const ArrangeOptions& options, const GridOptions& grid) {
  GridLayout(atlas, options, grid).arrange();
}

}  // namespace isoglyph
