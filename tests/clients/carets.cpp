// For rich-text.test.js. Each line of input is a label, points and ranges, as JSON. Each line of
// output has what the C interface says of them.

#include <iostream>

#include <nlohmann/json.hpp>

#include "isoglyph/text_geometry.h"

namespace {

using nlohmann::json;

json boxes_of(const isoglyph_text_geometry* geometry, std::size_t begin, std::size_t end) {
  std::size_t count = 0;
  isoglyph_quads_of(geometry, begin, end, nullptr, 0, &count);
  std::vector<isoglyph_quad> quads(count);
  isoglyph_quads_of(geometry, begin, end, quads.data(), count, &count);
  json boxes = json::array();
  for (const auto& [corners] : quads)
    boxes.push_back({corners[0].x, corners[0].y, corners[2].x, corners[2].y});
  return boxes;
}

/// The bytes at which a caret stops, if it makes that step until it can go no further.
json walk(const isoglyph_text_geometry* geometry, int step) {
  json bytes = json::array();
  for (isoglyph_caret caret{}; bytes.empty() || bytes.back() != caret.byte;) {
    bytes.push_back(caret.byte);
    isoglyph_move_caret(geometry, &caret, step, nullptr);
  }
  return bytes;
}

json answer(const isoglyph_text_geometry* geometry, const json& request) {
  json reply{{"clusters", walk(geometry, ISOGLYPH_CARET_NEXT)},
             {"words", walk(geometry, ISOGLYPH_CARET_NEXT_WORD)}};
  for (const json& byte : reply["clusters"]) {
    const isoglyph_caret caret{byte, 0};
    isoglyph_caret_shape shape{};
    isoglyph_shape_of_caret(geometry, &caret, &shape);
    reply["carets"].push_back({{"x", shape.top.x}, {"line", shape.line}});
  }
  for (const json& point : request["points"]) {
    isoglyph_caret caret{};
    isoglyph_caret_at(geometry, point[0], point[1], &caret);
    isoglyph_caret_shape shape{};
    isoglyph_shape_of_caret(geometry, &caret, &shape);
    reply["hits"].push_back({{"byte", caret.byte}, {"x", shape.top.x}});
  }
  for (const json& range : request["ranges"])
    reply["boxes"].push_back(boxes_of(geometry, range[0], range[1]));
  return reply;
}

}  // namespace

int main() try {
  isoglyph_context* context = isoglyph_create(0, 1, nullptr, nullptr);
  for (std::string line; std::getline(std::cin, line);) {
    const json request = json::parse(line);
    isoglyph_text_geometry* geometry = nullptr;
    if (isoglyph_set_label(context, 0, request["label"].dump().c_str()) != 0 ||
        isoglyph_get_text_geometry(context, 0, &geometry) != 0)
      throw std::runtime_error(isoglyph_error(context));
    std::cout << answer(geometry, request) << '\n';
    isoglyph_text_geometry_destroy(geometry);
  }
  isoglyph_destroy(context);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
