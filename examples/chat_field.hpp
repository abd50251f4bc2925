#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <isoglyph/isoglyph.hpp>

/// One line of text that can be edited, and that scrolls to keep its caret in view. It knows
/// nothing of the window system. Points are in the window's pixels.
class ChatField {
 public:
  struct Rect {
    double left = 0, top = 0, right = 0, bottom = 0;
  };

  ChatField(isoglyph::LabelBatch& batch, isoglyph::StyleId style, const Rect& frame);

  /// Inserts the text at the caret, and replaces any selection.
  void insert(std::string_view text);
  /// Erases the selection, or else what the step would pass over.
  void erase(isoglyph::CaretMove step);
  void move(isoglyph::CaretMove step, bool selects);
  void point_at(double x, double y, bool selects);
  void select_all();
  /// Returns the text, and leaves the field empty.
  std::string take_text();

  [[nodiscard]] std::string selected_text() const;
  [[nodiscard]] std::vector<Rect> selection_rects() const;
  [[nodiscard]] Rect caret_rect() const;
  [[nodiscard]] const Rect& frame() const { return frame_; }

 private:
  [[nodiscard]] std::size_t selection_begin() const { return std::min(anchor_, caret_.byte); }
  [[nodiscard]] std::size_t selection_size() const {
    return std::max(anchor_, caret_.byte) - selection_begin();
  }
  void place_caret(isoglyph::Caret caret, bool selects);

  isoglyph::LabelBatch* batch_;
  Rect frame_;
  isoglyph::LabelId label_;
  isoglyph::TextGeometry geometry_;
  isoglyph::Caret caret_;
  std::size_t anchor_ = 0;  ///< The other end of the selection.
  double scroll_ = 0;
};
