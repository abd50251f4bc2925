// A series of calls to label_batch.h and text_geometry.h. Two batches get the same edits. One is
// also updated, drawn and asked about between the edits, and at the end both must draw alike.

#include <algorithm>
#include <cmath>
#include <span>

#include "fuzz/choices.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "isoglyph/text_geometry.h"

namespace isoglyph::test {
namespace {

constexpr int kViewSide = 40;

constexpr std::array kStyleSources{
    R"({"font": ["plain.ttf", "shapes.ttf"], "size": 12})",
    R"({"font": ["shapes.ttf", "plain.ttf"], "size": 9, "outlines": {}, "shadow": {}})",
    R"({"font": "plain.ttf", "size": 14, "glow": {}, "fill": {"texture": "icon.png"}})",
    R"({"font": "plain.ttf", "size": 10, "halo": {"mode": "blur"}, "spacing": 0.2})",
    R"({"font": "absent.ttf"})",
    "sticker"};

constexpr std::array kLabelSources{
    R"({"text": "Ill it\tl", "wrapWidth": 20, "align": "justify", "tabs": 9})",
    R"({"text": "[b]I[/b][url=a]li[/url] [wave]I[/wave][img]icon.svg[/img]", "markup": true})",
    R"({"text": "I lit it", "box": {"width": 30, "height": 14, "overflow": "ellipsis"}})",
    R"({"text": "Il li", "box": {"width": 20, "height": 20, "overflow": "shrink"}, "balance": true})",
    R"({"text": ["I", {"text": "l", "ruby": "i", "underline": true}, {"icon": "icon.png"}]})",
    R"({"text": "Ill", "curvature": 0.05, "leader": [[0, 0], [9, 9]], "reveal": 2})",
    R"({"text": "Il", "path": [[0, 30], [20, 10], [40, 30]]})",
    R"({"text": "I\nl", "warp": {"arc": 60}})",
    R"({"text": "IA\ud83d\ude00", "writingMode": "vertical"})"};

constexpr std::array kTexts{"Il",        "lit I", "", "A\U0001F600", "I\n\u05D5\u05D9 l",
                            "i\u0301fi", "\xFF"};

/// One of the list, or now and then the input's own bytes.
std::string text_from(Choices& choices, const auto& list) {
  return choices.below(8) == 7 ? choices.text() : choices.one_of(list);
}

/// Mostly from 0 to `last`, and now and then a constant that the interface does not have.
int constant_up_to(Choices& choices, int last) {
  const int step = choices.below(256);
  return step >= 252
             ? std::array{-1, last + 1, 256, INT32_MIN}.at(static_cast<std::size_t>(step % 4))
             : step % (last + 1);
}

isoglyph_label_change any_change(Choices& choices) {
  isoglyph_label_change change{};
  const auto fill = [&](std::span<float> numbers, double least, double most) {
    for (float& number : numbers) number = choices.single(least, most);
  };
  change.fields = 1U << static_cast<unsigned>(choices.below(14));
  switch (change.fields) {
    case ISOGLYPH_CHANGE_POSITION: fill(change.position, 0, kViewSide); break;
    case ISOGLYPH_CHANGE_SCALE: change.scale = choices.single(0, 3); break;
    case ISOGLYPH_CHANGE_ROTATION: change.rotation = choices.single(0, 360); break;
    case ISOGLYPH_CHANGE_AXES:
      fill(change.right, -1, 1);
      fill(change.down, -1, 1);
      break;
    case ISOGLYPH_CHANGE_OPACITY: change.opacity = choices.single(0, 1.2); break;
    case ISOGLYPH_CHANGE_TINT: fill(change.tint, 0, 1.2); break;
    case ISOGLYPH_CHANGE_VISIBLE: change.visible = choices.below(3); break;
    case ISOGLYPH_CHANGE_FACING:
      change.facing = constant_up_to(choices, ISOGLYPH_FACING_SCREEN);
      break;
    case ISOGLYPH_CHANGE_Z_INDEX: change.z_index = constant_up_to(choices, 2); break;
    case ISOGLYPH_CHANGE_CLIP:
      fill(change.clip, -10, kViewSide);
      change.clip_space = constant_up_to(choices, ISOGLYPH_CLIP_LABEL);
      break;
    case ISOGLYPH_CHANGE_REVEAL: change.reveal = choices.single(0, 6); break;
    default: break;
  }
  return change;
}

void walk_carets(const isoglyph_text_geometry* geometry, Choices& choices) {
  const isoglyph_text_contents& contents = *isoglyph_contents_of(geometry);
  for (const isoglyph_link& link : std::span(contents.links, contents.link_count))
    require(link.begin <= link.end && link.end <= contents.text_size, "a link is outside the text");
  const double x = choices.number(-10, kViewSide);
  const double y = choices.number(-20, 20);
  isoglyph_link_at(geometry, x, y);
  isoglyph_caret caret{static_cast<std::size_t>(choices.below(16)), choices.below(2)};
  if (choices.flag()) isoglyph_caret_at(geometry, x, y, &caret);
  for (int steps = choices.below(6); steps > 0; --steps) {
    const int step = constant_up_to(choices, ISOGLYPH_CARET_NEXT_WORD);
    if (isoglyph_move_caret(geometry, &caret, step, choices.flag() ? &x : nullptr) != 0) continue;
    isoglyph_caret_shape shape{};
    require(caret.byte <= contents.text_size &&
                isoglyph_shape_of_caret(geometry, &caret, &shape) == 0 &&
                std::isfinite(shape.top.x + shape.bottom.y),
            "a caret has left the text");
  }
  std::vector<isoglyph_quad> quads(static_cast<std::size_t>(choices.below(3)));
  std::size_t count = 0;
  isoglyph_quads_of(geometry, caret.byte, static_cast<std::size_t>(choices.below(16)), quads.data(),
                    quads.size(), &count);
}

void check_list(const isoglyph_batch_list& list) {
  const auto check = [](const int* numbers, std::size_t count, int width, int height) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const int, 4> box(numbers + (4 * i), 4);
      require(box[0] >= 0 && box[1] >= 0 && box[0] + box[2] <= width && box[1] + box[3] <= height,
              "a dirty rectangle is outside its texture");
    }
  };
  check(list.dirty_table, list.dirty_table_count, list.table_width, list.table_height);
  check(list.dirty_atlas, list.dirty_atlas_count, list.atlas_width, list.atlas_height);
  for (const isoglyph_batch_pass* pass : std::span(list.passes, list.pass_count))
    require(pass->shader < isoglyph_batch_shader_count(), "a pass has no shader");
  for (const isoglyph_skipped_label& one : std::span(list.skipped, list.skipped_count))
    require(one.code > 0 && one.code <= ISOGLYPH_ERROR_UNSUPPORTED, one.message);
}

/// A batch, with every handle that it has given. Those that were removed stay, to be used again.
class DrivenBatch {
 public:
  DrivenBatch() {
    add_style(kStyleSources[0]);
    add_label(kTexts[0], styles_[0], ISOGLYPH_ALIGN_LEFT);
  }

  /// Returns the call's status.
  int edit(Choices& choices) {
    const int call = choices.below(20);
    const isoglyph_label_id label = choices.one_of(labels_);
    const isoglyph_style_id style = choices.one_of(styles_);
    switch (call) {
      case 0:
      case 1: {
        const std::string text = text_from(choices, kTexts);
        return add_label(text, style, constant_up_to(choices, ISOGLYPH_ALIGN_JUSTIFY));
      }
      case 2: return add_style(text_from(choices, kStyleSources));
      case 3:
        return isoglyph_batch_replace_style(batch(), style,
                                            text_from(choices, kStyleSources).c_str());
      case 4:
        return choices.flag() ? isoglyph_batch_remove(batch(), label)
                              : isoglyph_batch_remove_style(batch(), style);
      case 5:
      case 6: {
        const std::string source = text_from(choices, kLabelSources);
        return isoglyph_batch_set_label(batch(), label, source.c_str(), choices.flag() ? 0 : style);
      }
      case 7: {
        const double width = choices.number(0, kViewSide);
        return isoglyph_batch_set_box_size(batch(), label, width, choices.number(0, kViewSide));
      }
      case 8: return set_poses(label, choices);
      case 9: return set_animations(label, choices);
      default: {
        isoglyph_label_change change = any_change(choices);
        const std::string text =
            change.fields == ISOGLYPH_CHANGE_TEXT ? text_from(choices, kTexts) : "";
        change.label = label;
        change.style = style;
        change.text = text.data();
        change.text_size = text.size();
        return isoglyph_batch_change(batch(), &change, 1, sizeof change);
      }
    }
  }

  /// Makes a call that must not change what a later frame draws.
  void look(Choices& choices) {
    const int call = choices.below(8);
    const isoglyph_label_id label = choices.one_of(labels_);
    if (call == 0) {
      isoglyph_layout layout{};
      std::size_t clusters = 0;
      checked(batch(), isoglyph_batch_lay_out(batch(), label, &layout));
      for (const isoglyph_glyph& glyph : std::span(layout.glyphs, layout.glyph_count))
        require(glyph.line < layout.line_count, "a glyph is on no line");
      checked(batch(), isoglyph_batch_cluster_count(
                           batch(), label, static_cast<std::size_t>(choices.below(9)), &clusters));
    } else if (call == 1) {
      const isoglyph_batch_pass* pass = nullptr;
      checked(batch(), isoglyph_batch_get_label_pass(batch(), label, &pass));
    } else if (call == 2) {
      const isoglyph_style_id style = choices.one_of(styles_);
      checked(batch(), isoglyph_batch_warm(batch(), "Il", style, choices.number(0, 3)));
    } else if (call == 3) {
      isoglyph_text_geometry* geometry = nullptr;
      if (checked(batch(), isoglyph_batch_get_text_geometry(batch(), label, &geometry)) != 0)
        return;
      const std::shared_ptr<isoglyph_text_geometry> owner(geometry, isoglyph_text_geometry_destroy);
      walk_carets(geometry, choices);
    } else {
      draw_any_frame(choices);
    }
  }

  /// Empty if the frame is refused, or if a label is left out or coarsened for want of room.
  std::vector<std::uint8_t> draw(const isoglyph_batch_frame& frame) {
    const isoglyph_batch_list* list = nullptr;
    if (checked(batch(), isoglyph_batch_update(batch(), &frame, &list)) != 0) return {};
    check_list(*list);
    std::vector<std::uint8_t> pixels(std::size_t{4} * kViewSide * kViewSide, 128);
    checked(batch(), isoglyph_batch_draw_cpu(batch(), pixels.data(), kViewSide, kViewSide, 0));
    const bool lacks_room = std::ranges::any_of(
        std::span(list->skipped, list->skipped_count),
        [](const auto& one) { return one.code == ISOGLYPH_ERROR_DOES_NOT_FIT; });
    if (lacks_room || has_filled_atlas_) pixels.clear();
    return pixels;
  }

  isoglyph_batch* batch() { return batch_.get(); }

 private:
  int add_style(const std::string& source) {
    isoglyph_style_id style = 0;
    const int status = isoglyph_batch_add_style(batch(), source.c_str(), &style);
    if (status == 0) styles_.push_back(style);
    return status;
  }

  int add_label(const std::string& text, isoglyph_style_id style, int align) {
    isoglyph_label_change change{.fields = ISOGLYPH_CHANGE_POSITION, .position = {10, 20, 0}};
    if (isoglyph_batch_add(batch(), text.c_str(), style, align, &change.label) != 0) return -1;
    require(change.label != 0 && std::ranges::count(labels_, change.label) == 0,
            "a handle was given twice");
    labels_.push_back(change.label);
    return isoglyph_batch_change(batch(), &change, 1, sizeof change);
  }

  int set_poses(isoglyph_label_id label, Choices& choices) {
    std::vector<isoglyph_cluster_pose> poses(static_cast<std::size_t>(choices.below(4)));
    for (isoglyph_cluster_pose& pose : poses) {
      pose = {choices.single(-1, 1),          choices.single(-1, 1), choices.single(0, 2),
              choices.single(0, 360),         choices.single(0, 1),  choices.below(2),
              {1, choices.single(0, 1), 0, 1}};
    }
    return isoglyph_batch_set_poses(batch(), label, poses.data(), poses.size(),
                                    sizeof(isoglyph_cluster_pose));
  }

  int set_animations(isoglyph_label_id label, Choices& choices) {
    std::vector<isoglyph_animation> all(static_cast<std::size_t>(choices.below(3)));
    for (isoglyph_animation& one : all) {
      one = {constant_up_to(choices, ISOGLYPH_ANIMATION_FADE_OUT),
             choices.single(0, 1),
             choices.single(0, 4),
             choices.single(0, 8),
             static_cast<std::uint32_t>(constant_up_to(choices, 2)),
             static_cast<std::uint32_t>(constant_up_to(choices, 9))};
    }
    return isoglyph_batch_set_animations(batch(), label, all.data(), all.size(),
                                         sizeof(isoglyph_animation));
  }

  void draw_any_frame(Choices& choices) {
    // It starts as a view in pixels, and one of its numbers changes.
    std::array<float, 16> matrix{
        2.0F / kViewSide, 0, 0, 0, 0, -2.0F / kViewSide, 0, 0, 0, 0, 0.01F, 0, -1, 1, 0, 1};
    const auto changed = static_cast<std::size_t>(choices.below(16));
    matrix.at(changed) += choices.single(-0.05, 0.05);
    // A budget of time would make the same input do other work in each run.
    draw({sizeof(isoglyph_batch_frame), choices.flag() ? matrix.data() : nullptr,
          choices.single(20, 60), kViewSide, choices.below(2),
          constant_up_to(choices, ISOGLYPH_ORDER_NONE), choices.number(0, 5),
          choices.flag() ? -1 : INFINITY});
  }

  bool has_filled_atlas_ = false;
  OwnedBatch batch_ = sealed_batch(&has_filled_atlas_);
  std::vector<isoglyph_label_id> labels_;
  std::vector<isoglyph_style_id> styles_;
};

}  // namespace

void try_batch(const std::string& input) {
  constexpr int kMostCalls = 48;
  Choices choices(input);
  const isoglyph_batch_frame last{sizeof last, nullptr,          kViewSide, kViewSide,
                                  0,           choices.below(3), 0.3,       INFINITY};
  DrivenBatch watched;
  DrivenBatch unwatched;
  for (int call = 0; call < kMostCalls && choices.are_left(); ++call) {
    if (choices.below(3) == 2) {
      watched.look(choices);
      continue;
    }
    Choices same = choices;
    require(checked(watched.batch(), watched.edit(choices)) == unwatched.edit(same),
            "only one of the batches has refused an edit");
  }
  const std::vector<std::uint8_t> drawn = watched.draw(last);
  const std::vector<std::uint8_t> expected = unwatched.draw(last);
  // A field at another place in the atlas is sampled with other rounding.
  const auto are_alike = [](int a, int b) { return std::abs(a - b) <= 2; };
  require(drawn.empty() || expected.empty() || std::ranges::equal(drawn, expected, are_alike),
          "earlier frames have changed the picture");
}

}  // namespace isoglyph::test
