#include "print/pdf_content.hpp"

#include <algorithm>
#include <array>

namespace isoglyph {

std::string PdfContent::name(Resource kind, PdfObject object) {
  resources[kind].insert(object);
  return fmt::format("/R{}", object);
}

std::string PdfContent::resources_entry() const {
  constexpr std::array kKeys{"ExtGState", "Font", "Pattern", "Properties", "XObject"};
  std::string entry = "/Resources<<";
  for (const auto& [kind, objects] : resources) {
    entry += fmt::format("/{}<<", kKeys.at(static_cast<std::size_t>(kind)));
    for (const PdfObject object : objects) entry += fmt::format("/R{0} {0} 0 R", object);
    entry += ">>";
  }
  return entry + ">>";
}

void set_blending(PdfFile& file, PdfContent& content, const PdfBlending& blending) {
  constexpr std::array kModes{"Normal", "Lighten", "Darken", "Screen", "Multiply"};
  std::string state = fmt::format("<</Type/ExtGState/ca {0}/CA {0}", pdf_number(blending.opacity));
  if (blending.mode != Style::Halo::Mode::paint)
    state += fmt::format("/BM/{}", kModes.at(static_cast<std::size_t>(blending.mode)));
  if (blending.mask != 0)
    state += fmt::format("/SMask<</Type/Mask/S/Luminosity/G {} 0 R>>", blending.mask);
  content.add("{} gs", content.name(PdfContent::Resource::state, file.add_shared(state + ">>")));
}

PdfObject add_group(PdfFile& file, const PdfContent& content, const Bounds<Design>& box) {
  return file.add(pdf_deflated_stream(
      fmt::format("/Subtype/Form/BBox{}/Group<</S/Transparency/I true/CS/DeviceRGB>>{}",
                  pdf_box(box), content.resources_entry()),
      content.operators));
}

void draw_object(PdfFile& file, PdfContent& content, PdfObject object,
                 const PdfBlending& blending) {
  content.add("q");
  if (!blending.is_plain()) set_blending(file, content, blending);
  content.add("{} Do Q", content.name(PdfContent::Resource::object, object));
}

std::string pdf_color(const Color& color) {
  const auto level = [](double part) { return pdf_number(std::clamp(part, 0.0, 1.0), 4); };
  return fmt::format("{} {} {}", level(color.red), level(color.green), level(color.blue));
}

std::string pdf_path(const Shape& shape, int decimals) {
  std::string path;
  const auto add = [&](Point<Design> p) {
    path.append(pdf_number(p.x, decimals)).append(" ").append(pdf_number(p.y, decimals)) += ' ';
  };
  for (const Outline& outline : shape) {
    for_each_contour(outline, [&](std::span<const Segment> contour) {
      add(contour.front().start());
      path += "m ";
      for (const Segment& given : contour) {
        const Segment segment = given.degree == 1 ? given : as_cubic(given);
        for (std::size_t i = 1; i <= segment.degree; ++i) add(segment.points.at(i));
        path += segment.degree == 1 ? "l " : "c ";
      }
      path += "h\n";
    });
  }
  return path;
}

std::string pdf_rectangle(const Bounds<Design>& box) {
  return fmt::format("{} {} {} {} re", pdf_number(box.left), pdf_number(box.bottom),
                     pdf_number(box.width()), pdf_number(box.height()));
}

}  // namespace isoglyph
