#include "chat_field.hpp"

#include <algorithm>

namespace {

constexpr double kCaretWidth = 2;

isoglyph::Label empty_line(double height) {
  // A box with no width never wraps.
  return {.box = isoglyph::TextBox{.height = height,
                                   .vertical_align = isoglyph::TextBox::VerticalAlign::middle}};
}

}  // namespace

ChatField::ChatField(isoglyph::LabelBatch& batch, isoglyph::StyleId style, const Rect& frame)
    : batch_(&batch),
      frame_(frame),
      label_(batch.add(empty_line(frame.bottom - frame.top), style)),
      geometry_(batch.text_geometry(label_)) {
  batch.set_clip(label_, isoglyph::LabelClip{
                             static_cast<float>(frame.left), static_cast<float>(frame.top),
                             static_cast<float>(frame.right), static_cast<float>(frame.bottom)});
  place_caret({}, false);
}

void ChatField::place_caret(isoglyph::Caret caret, bool selects) {
  caret_ = caret;
  if (!selects) anchor_ = caret.byte;
  const double room = frame_.right - frame_.left - kCaretWidth;
  double width = 0;
  for (const auto& quad : geometry_.quads_of(0, geometry_.text().size()))
    width = std::max(width, quad[1].x);
  const double x = geometry_.shape_of(caret).top.x;
  scroll_ = std::clamp(std::min(scroll_, std::max(width - room, 0.0)), x - room, x);
  batch_->set_transform(
      label_, {{static_cast<float>(frame_.left - scroll_), static_cast<float>(frame_.top), 0}});
}

void ChatField::insert(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  const std::size_t begin = selection_begin();
  batch_->set_text(label_, std::string(geometry_.text()).replace(begin, selection_size(), line));
  geometry_ = batch_->text_geometry(label_);
  // The caret stays beside the typed text, whichever direction that text has.
  place_caret({begin + line.size(), true}, false);
}

void ChatField::erase(isoglyph::CaretMove step) {
  if (selection_size() == 0) caret_ = geometry_.move(caret_, step);
  insert("");
}

void ChatField::move(isoglyph::CaretMove step, bool selects) {
  place_caret(geometry_.move(caret_, step), selects);
}

void ChatField::point_at(double x, double y, bool selects) {
  place_caret(geometry_.caret_at(x - frame_.left + scroll_, y - frame_.top), selects);
}

void ChatField::select_all() {
  anchor_ = 0;
  place_caret({geometry_.text().size()}, true);
}

std::string ChatField::take_text() {
  std::string text = geometry_.text();
  select_all();
  insert("");
  return text;
}

std::string ChatField::selected_text() const {
  return geometry_.text().substr(selection_begin(), selection_size());
}

std::vector<ChatField::Rect> ChatField::selection_rects() const {
  std::vector<Rect> rects;
  const auto x_of = [&](double x) {
    return std::clamp(frame_.left + x - scroll_, frame_.left, frame_.right);
  };
  for (const auto& quad : geometry_.quads_of(anchor_, caret_.byte))
    rects.push_back(
        {x_of(quad[0].x), frame_.top + quad[0].y, x_of(quad[2].x), frame_.top + quad[2].y});
  return rects;
}

ChatField::Rect ChatField::caret_rect() const {
  const isoglyph::TextGeometry::CaretShape shape = geometry_.shape_of(caret_);
  const double x = frame_.left + shape.top.x - scroll_;
  return {x, frame_.top + shape.top.y, x + kCaretWidth, frame_.top + shape.bottom.y};
}
