#include "text/icon_art.hpp"

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "geometry/affine.hpp"
#include "image/decode.hpp"
#include "shape/svg.hpp"

namespace isoglyph {

IconArt read_icon(const std::filesystem::path& file, const Host& host,
                  const OnWarning& on_warning) {
  Services& services = Services::of(host);
  // A resource's name may have no extension, so its first bytes tell whether it is an image.
  if (picture_format_of_file(file, services) != PictureFormat::unknown) {
    Image<std::uint8_t> image = read_picture(file, host);
    const double width = 1.0 * image.view().width / image.view().height;
    return {width, {}, std::move(image)};
  }
  const Drawing drawing = parse_svg(services.read_text(file));
  for (const std::string& warning : drawing.warnings) on_warning(warning);
  const Bounds<Design> box = drawing.view_box.has_area() ? drawing.view_box : drawing.bounds;
  if (!box.has_area()) fail(ErrorCode::bad_document, "the icon {} draws nothing", path_text(file));
  const double scale = 1 / box.height();
  return {box.width() * scale,
          transformed(drawing.shape, scaling(scale, -scale) * translation({-box.left, -box.top})),
          {}};
}

}  // namespace isoglyph
