#include <proj.h>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

using ProjContext = Owned<PJ_CONTEXT*, proj_context_destroy>;
using ProjObject = Owned<PJ*, proj_destroy>;

ProjContext offline_context() {
  ProjContext context(proj_context_create());
  proj_context_set_enable_network(context.get(), 0);
  proj_log_level(context.get(), PJ_LOG_NONE);
  return context;
}

/// PROJ would open a grid or a list of systems at any path that a CRS names.
void require_no_path(std::string_view text, const std::string& crs) {
  for (const std::string_view key : {"grids", "init", "file"}) {
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
      const std::string_view rest = trimmed(text.substr(at + key.size()));
      const std::string_view value = rest.substr(0, rest.find(" +"));
      if (value.starts_with('=') && value.find_first_of("/\\") != std::string::npos)
        fail("the CRS \"{}\" names a path; put the file in PROJ's folder, and give only its name",
             on_one_line(crs, 80));
    }
  }
}

ProjObject open_crs(PJ_CONTEXT* context, const std::string& crs) {
  require_no_path(crs, crs);
  std::string text(trimmed(crs));
  if (parse_whole_number(text)) text = "EPSG:" + text;
  if (to_lower(text).starts_with("epsg:")) text.replace(0, 4, "EPSG");
  const bool is_proj_string = text.starts_with('+') || text.starts_with("proj=");
  if (is_proj_string && text.find("type=crs") == std::string::npos) text += " +type=crs";
  ProjObject object(proj_create(context, text.c_str()));
  // For a bare word, PROJ gives whichever system has a name that is a little like it.
  if (object && text.find_first_of(":=[{") == std::string::npos) {
    const char* name = proj_get_name(object.get());
    if (name == nullptr || to_lower(name) != to_lower(text)) object.reset();
  }
  if (!object || proj_is_crs(object.get()) == 0) {
    fail(ErrorCode::not_found,
         "PROJ knows no CRS \"{}\"; give a code such as EPSG:3035, a PROJ string or WKT",
         on_one_line(crs, 80));
  }
  if (const char* plain = proj_as_proj_string(context, object.get(), PJ_PROJ_4, nullptr))
    require_no_path(plain, crs);
  return object;
}

/// Without the heights and the datum shift that may be wrapped round it.
ProjObject horizontal_part(PJ_CONTEXT* context, ProjObject crs) {
  while (true) {
    const PJ_TYPE type = proj_get_type(crs.get());
    if (type != PJ_TYPE_COMPOUND_CRS && type != PJ_TYPE_BOUND_CRS) return crs;
    crs.reset(type == PJ_TYPE_BOUND_CRS ? proj_get_source_crs(context, crs.get())
                                        : proj_crs_get_sub_crs(context, crs.get(), 0));
  }
}

class ProjTransform final : public CrsTransform {
 public:
  explicit ProjTransform(const std::string& crs) {
    PJ_CONTEXT* context = context_.get();
    const ProjObject found(
        proj_create_crs_to_crs_from_pj(context, open_crs(context, kDegreesCrs).get(),
                                       open_crs(context, crs).get(), nullptr, nullptr));
    if (found) operation_.reset(proj_normalize_for_visualization(context, found.get()));
    if (!operation_)
      fail("PROJ cannot convert between \"{}\" and longitude and latitude on the Earth",
           on_one_line(crs, 80));
  }

  void from_degrees(std::span<Vec2> points) override { convert(PJ_FWD, points); }
  void to_degrees(std::span<Vec2> points) override { convert(PJ_INV, points); }

 private:
  void convert(PJ_DIRECTION direction, std::span<Vec2> points) {
    for (Vec2& point : points) {
      // With no time, a shift between datums that drift is taken at its own epoch.
      const PJ_COORD result =
          proj_trans(operation_.get(), direction, proj_coord(point.x, point.y, 0, HUGE_VAL));
      const bool is_good = std::abs(result.xy.x) + std::abs(result.xy.y) < kLargestCoordinate;
      point = is_good ? Vec2{result.xy.x, result.xy.y} : Vec2{HUGE_VAL, HUGE_VAL};
    }
  }

  ProjContext context_ = offline_context();
  ProjObject operation_;
};

}  // namespace

CrsInfo describe_crs(const std::string& crs) {
  const ProjContext context = offline_context();
  const ProjObject object = horizontal_part(context.get(), open_crs(context.get(), crs));
  const PJ_TYPE type = proj_get_type(object.get());
  CrsInfo info{type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS};
  if (!info.is_geographic && type != PJ_TYPE_PROJECTED_CRS)
    fail("\"{}\" is not a CRS for maps; give a projected or a geographic one",
         on_one_line(crs, 80));
  const char* plain = proj_as_proj_string(context.get(), object.get(), PJ_PROJ_4, nullptr);
  for (const std::string_view word : split(plain == nullptr ? "" : plain, ' ')) {
    const std::size_t equals = word.find('=');
    if (word.starts_with('+') && equals != std::string_view::npos)
      info.parameters[std::string(word.substr(1, equals - 1))] = word.substr(equals + 1);
  }
  double longitude = 0;
  double radians_per_unit = 0;
  if (const ProjObject meridian(proj_get_prime_meridian(context.get(), object.get())); meridian) {
    proj_prime_meridian_get_parameters(context.get(), meridian.get(), &longitude, &radians_per_unit,
                                       nullptr);
  }
  info.prime_meridian = longitude * radians_per_unit / kDegree;
  Bounds<Design> use;
  if (proj_get_area_of_use(context.get(), object.get(), &use.left, &use.bottom, &use.right,
                           &use.top, nullptr) != 0 &&
      use.left >= -180) {
    const double east = use.right < use.left ? use.right + 360 : use.right;
    info.middle_of_use = {(use.left + east) / 2, (use.bottom + use.top) / 2};
  }
  return info;
}

bool is_same_crs(const std::string& one, const std::string& other) {
  const ProjContext context = offline_context();
  return proj_is_equivalent_to_with_ctx(context.get(), open_crs(context.get(), one).get(),
                                        open_crs(context.get(), other).get(),
                                        PJ_COMP_EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS) != 0;
}

std::unique_ptr<CrsTransform> make_transform(const std::string& crs) {
  return std::make_unique<ProjTransform>(crs);
}

std::string wkt_of(const std::string& crs) {
  const ProjContext context = offline_context();
  const ProjObject object = open_crs(context.get(), crs);
  const char* text = proj_as_wkt(context.get(), object.get(), PJ_WKT2_2019, nullptr);
  return text == nullptr ? "" : text;
}

}  // namespace isoglyph::gdal
