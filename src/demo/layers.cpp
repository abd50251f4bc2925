#include "demo/layers.hpp"

#include <array>
#include <numbers>

#include "demo/places.hpp"

namespace map {
namespace {

constexpr Color kInk = rgb(0x3A2E24);
constexpr Color kPaper = rgb(0xF4ECD8);
constexpr Color kWaterLine = rgb(0x3F7391);
constexpr double kMargin = 26;

constexpr auto kRoads = std::to_array<std::array<std::size_t, 2>>(
    {{0, 5}, {5, 1}, {0, 2}, {0, 3}, {1, 6}, {3, 7}, {7, 4}, {1, 8}, {6, 9}, {4, 10}});

/// The distance from `p` to the contour line on which the grid has the value `level`.
double distance_from_level(const Grid& grid, Point p, double level) {
  return std::abs(grid.at(p) - level) / (length(grid.slope_at(p)) + 1e-9);
}

double depth_inland(const Terrain& land, Point p) {
  const double inland = land.inland.at(p);
  return std::abs(inland) > 8 ? inland
                              : std::copysign(distance_from_level(land.inland, p, 0), inland);
}

Color tint_at(double height) {
  constexpr std::array kTints = {rgb(0xC5D3A4), rgb(0xD9DDB0), rgb(0xE8DFB4), rgb(0xE0CBA2),
                                 rgb(0xD2B898), rgb(0xDCCFC0), rgb(0xFBF9F5)};
  const double place = std::sqrt(std::clamp(height, 0.0, 0.999)) * (kTints.size() - 1);
  const auto lower = static_cast<std::size_t>(place);
  return mix(kTints.at(lower), kTints.at(lower + 1), place - std::floor(place));
}

/// Hill shading from -1 to 1, with the sun in the north-west. Broad forms are lit too, so that
/// mountain ranges stand out.
Grid light_on(const Terrain& land) {
  const Grid broad = land.height.blurred(7);
  return Grid::of([&](Point p) {
    const Point fine = land.height.slope_at(p);
    const Point wide = broad.slope_at(p);
    const double facing = (42 * (fine.x + (1.2 * fine.y))) + (30 * (wide.x + (1.2 * wide.y)));
    return facing / (0.55 + std::abs(facing));
  });
}

void draw_ground(const Terrain& land, Sheet& sheet) {
  const Grid light = light_on(land);
  const Grid shelf = Grid::of([&](Point p) { return land.inland.at(p) > 0 ? 1 : 0; }).blurred(45);
  sheet.paint([&](Point p) {
    const double share = sheet.cover(depth_inland(land, p));
    Color color = mix(rgb(0xA9C8D3), rgb(0xDCEBE6), ramp(shelf.at(p), -0.08, 0.5));
    if (share > 0) {
      Color ground = mix(tint_at(land.height.at(p)), rgb(0xF0DDAE), 0.85 * land.dryness.at(p));
      const double lit = light.at(p);
      ground =
          lit > 0 ? mix(ground, rgb(0xFFFCEB), 0.8 * lit) : mix(ground, rgb(0x5F5A6E), -0.72 * lit);
      color = mix(color, ground, share);
    }
    return color;
  });
}

void draw_woods(const Terrain& land, Sheet& sheet) {
  constexpr double kStep = 6.5;
  std::vector<Point> trees;
  for (int row = 0; row * kStep < kHeight; ++row) {
    for (int column = 0; column * kStep < kWidth; ++column) {
      const Point p{(column + (row % 2 * 0.5) + (0.6 * chance(column, row, 1))) * kStep,
                    (row + (0.6 * chance(column, row, 2))) * kStep};
      if (land.inland.at(p) > 7 && away_from_woods(p) + (25 * chance(column, row, 3)) < 150)
        trees.push_back(p);
    }
  }
  for (const Point p : trees) sheet.stroke(p, p, 5);
  sheet.ink(rgb(0x5E7D4C, 0.8));
  for (const Point p : trees) sheet.stroke({p.x - 0.35, p.y - 0.45}, {p.x - 0.35, p.y - 0.45}, 3.5);
  sheet.ink(rgb(0xB4C992, 0.9));
}

void draw_contours(const Terrain& land, Sheet& sheet) {
  constexpr double kLevels = 11;
  const Grid height = land.height.blurred(2);
  const Grid root =
      Grid::of([&](Point p) { return kLevels * std::sqrt(std::max(height.at(p), 0.0)); });
  sheet.paint([&](Point p) {
    const double level = std::round(root.at(p));
    if (level < 2 || land.inland.at(p) < 2) return Color();
    return rgb(0x8A5F36, 0.5 * sheet.cover(distance_from_level(root, p, level), 0.5));
  });
}

void draw_water(const Terrain& land, Sheet& sheet) {
  for (const River& river : land.rivers) {
    for (std::size_t i = 1; i < river.line.size(); ++i) {
      if (land.inland.at(river.line[i - 1]) > 0)
        sheet.stroke(river.line[i - 1], river.line[i],
                     (0.16 * std::pow(river.drained[i], 0.26)) - 0.55);
    }
  }
  sheet.ink(rgb(0x4A86AB));
  sheet.paint(
      [&](Point p) { return rgb(0x35566B, sheet.cover(std::abs(depth_inland(land, p)), 1)); });
}

/// Ripples that follow the coast, and the lines of a chart.
void draw_sea_lines(const Terrain& land, Sheet& sheet) {
  const Grid near = land.inland.blurred(2);
  const Grid far = land.inland.blurred(8);
  const Grid offshore = Grid::of([&](Point p) {
    return std::sqrt(std::max(-std::lerp(near.at(p), far.at(p), ramp(far.at(p), -4, -30)), 0.0));
  });
  sheet.paint([&](Point p) {
    if (land.inland.at(p) > -1) return Color();
    const double level = std::round(offshore.at(p));
    const double ripple =
        level > 1 && level < 7
            ? sheet.cover(distance_from_level(offshore, p, level), 0.55) * (7.5 - level) / 9
            : 0;
    const Point way{p.x - kCompass.x, p.y - kCompass.y};
    const double off_bearing = std::remainder(std::atan2(way.y, way.x), std::numbers::pi / 16);
    const double bearing =
        sheet.cover(std::abs(off_bearing) * length(way), 0.5) * ramp(offshore.at(p), 5, 8);
    Color line = kWaterLine;
    line.alpha = std::max(ripple, length(way) > 96 ? 0.45 * bearing : 0);
    return line;
  });
}

void draw_roads(const Terrain& land, Sheet& sheet) {
  for (const auto [from, to] : kRoads)
    sheet.stroke_dashed(find_road(land, kTowns.at(from).at, kTowns.at(to).at), 1.2, 5, 3.5);
  sheet.ink(rgb(0x9C3F2A));
}

void draw_compass(Sheet& sheet) {
  const auto round_compass = [](double eighths, double radius) {
    const double angle = eighths * std::numbers::pi / 4;
    return Point{kCompass.x + (radius * std::sin(angle)), kCompass.y - (radius * std::cos(angle))};
  };
  sheet.paint([&](Point p) {
    const double away = distance(p, kCompass);
    const double rings =
        sheet.cover(std::abs(away - 96), 1.2) + sheet.cover(std::abs(away - 70), 0.7);
    return mix(rgb(0xF4ECD8, 0.55 * sheet.cover(96 - away)), kInk, rings);
  });
  for (const int first : {1, 0}) {
    for (const int side : {-1, 1}) {
      for (int point = first; point < 8; point += 2) {
        const Point tip = round_compass(point, first == 0 ? 68 : 46);
        const Point shoulder = round_compass(point + side, first == 0 ? 14 : 12);
        sheet.fill_triangle(kCompass, side > 0 ? tip : shoulder, side > 0 ? shoulder : tip);
      }
      sheet.ink(side > 0 ? kInk : rgb(first == 0 ? 0xB5533A : 0xD9B36A));
    }
  }
}

void draw_symbols(const Terrain& /*land*/, Sheet& sheet) {
  for (const auto& [width, color] : {std::pair(8.5, kInk), {5.5, kPaper}}) {
    for (const Town& town : kTowns)
      sheet.stroke(town.at, town.at, town.rank == 1 ? width + 5 : width);
    sheet.ink(color);
  }
  sheet.stroke(kTowns[0].at, kTowns[0].at, 6.5);
  sheet.ink(rgb(0x9C3F2A));
  draw_compass(sheet);
  sheet.paint([&](Point p) {
    const double from_edge = std::min({p.x, p.y, kWidth - p.x, kHeight - p.y});
    const double rules = sheet.cover(std::abs(from_edge - kMargin), 0.8) +
                         sheet.cover(std::abs(from_edge - kMargin + 5), 2);
    return mix(rgb(0xF4ECD8, sheet.cover(kMargin - from_edge)), kInk, rules);
  });
}

}  // namespace

void draw_layers(const Terrain& land, int scale,
                 const std::function<void(const char* file, const Sheet&)>& take) {
  for (const auto& [name, draw] : {std::pair("ground.png", &draw_ground),
                                   {"contours.png", &draw_contours},
                                   {"woods.png", &draw_woods},
                                   {"sea-lines.png", &draw_sea_lines},
                                   {"water.png", &draw_water},
                                   {"roads.png", &draw_roads},
                                   {"symbols.png", &draw_symbols}}) {
    Sheet sheet(scale);
    draw(land, sheet);
    take(name, sheet);
  }
}

}  // namespace map
