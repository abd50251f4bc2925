#include "base/error.hpp"
#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

using placing::Area;
using placing::Feature;
using placing::Polyline;

Polyline points_of(OGRGeometryH geometry) {
  Polyline line(static_cast<std::size_t>(OGR_G_GetPointCount(geometry)));
  if (line.empty()) return line;
  OGR_G_GetPoints(geometry, &line[0].x, sizeof(Vec2), &line[0].y, sizeof(Vec2), nullptr, 0);
  for (const Vec2 p : line) {
    if (!(std::abs(p.x) <= kLargestCoordinate) || !(std::abs(p.y) <= kLargestCoordinate))
      fail(ErrorCode::bad_document, "a position needs numbers below {:g}, not {:g} and {:g}",
           kLargestCoordinate, p.x, p.y);
  }
  line.erase(std::ranges::unique(line).begin(), line.end());
  return line;
}

Area rings_of(OGRGeometryH polygon) {
  Area area;
  for (int i = 0; i < OGR_G_GetGeometryCount(polygon); ++i) {
    Polyline ring = points_of(OGR_G_GetGeometryRef(polygon, i));
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    if (!ring.empty()) area.push_back(std::move(ring));
  }
  return area;
}

OgrGeometry to_ogr(const Polyline& line, OGRwkbGeometryType type) {
  OgrGeometry geometry(OGR_G_CreateGeometry(type));
  OGR_G_SetPoints(geometry.get(), static_cast<int>(line.size()), &line[0].x, sizeof(Vec2),
                  &line[0].y, sizeof(Vec2), nullptr, 0);
  return geometry;
}

OgrGeometry to_ogr(const Area& area) {
  OgrGeometry polygon(OGR_G_CreateGeometry(wkbPolygon));
  for (const Polyline& ring : area) {
    if (ring.size() > 2 || &ring == area.data())
      OGR_G_AddGeometryDirectly(polygon.get(), to_ogr(ring, wkbLinearRing).release());
  }
  OGR_G_CloseRings(polygon.get());
  return polygon;
}

Feature intersection_of(OGRGeometryH shape, const Area& region) {
  if (!OGRGetGEOSVersion(nullptr, nullptr, nullptr))
    fail(ErrorCode::unsupported, "this projection needs a GDAL that was built with GEOS");
  Feature parts;
  add_geometry(OgrGeometry(OGR_G_Intersection(shape, to_ogr(region).get())).get(), parts);
  return parts;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): GDAL limits the depth of collections.
void add_geometry(OGRGeometryH geometry, Feature& feature) {
  if (geometry == nullptr || OGR_G_IsEmpty(geometry) != 0) return;
  const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
  if (OGR_GT_IsNonLinear(type) != 0) {
    add_geometry(OgrGeometry(OGR_G_GetLinearGeometry(geometry, 0, nullptr)).get(), feature);
  } else if (type == wkbPoint) {
    feature.points.push_back(points_of(geometry).front());
  } else if (type == wkbLineString) {
    feature.lines.push_back(points_of(geometry));
  } else if (type == wkbPolygon || type == wkbTriangle) {
    if (Area area = rings_of(geometry); !area.empty()) feature.areas.push_back(std::move(area));
  } else {
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i)
      add_geometry(OGR_G_GetGeometryRef(geometry, i), feature);
  }
}

std::vector<Area> clip_polygon(const Area& polygon, const Area& region) {
  if (polygon.front().size() < 3) return {};
  const Silence silence;
  // Real data often has rings that cross themselves. Mending them may leave lines, too.
  Feature mended;
  add_geometry(OgrGeometry(OGR_G_MakeValid(to_ogr(polygon).get())).get(), mended);
  std::vector<Area> parts;
  for (const Area& area : mended.areas)
    std::ranges::move(intersection_of(to_ogr(area).get(), region).areas, std::back_inserter(parts));
  return parts;
}

std::vector<Polyline> clip_line(const Polyline& line, const Area& region) {
  if (line.size() < 2) return {};
  const Silence silence;
  return intersection_of(to_ogr(line, wkbLineString).get(), region).lines;
}

}  // namespace isoglyph::gdal
