#pragma once

#include "studio/viewer.hpp"

namespace isoglyph {

/// Answers the page's requests that look at one scene or change it.
class SceneRequests {
 public:
  using Json = nlohmann::json;

  explicit SceneRequests(const std::filesystem::path& file) : scene_(file) {}

  OpenScene& scene() { return scene_; }
  [[nodiscard]] const OpenScene& scene() const { return scene_; }
  /// Returns whether another program has changed one of the scene's images or fonts.
  bool notice_changed_files();

  [[nodiscard]] Json state() const;
  Json view(const JsonValue& request, Bundle& bundle);
  Json caret(const JsonValue& request);
  /// Returns what was placed and what was left out.
  Json place(const JsonValue& request);
  void change(std::string_view action, const JsonValue& request);

 private:
  [[nodiscard]] std::size_t number_in(const JsonValue& value) const;
  /// The request's `label`, or its `labels`.
  [[nodiscard]] std::set<std::size_t> chosen(const JsonValue& request) const;
  [[nodiscard]] const Label& label_of(const JsonValue& request) const;
  Label dragged_label(const JsonValue& request);
  Json view_of_one(const JsonValue& request, double scale, Bundle& bundle);
  [[nodiscard]] Json patched(const JsonValue& request) const;
  /// The scene's JSON after an action that changes only that JSON.
  Json edited(std::string_view action, const JsonValue& request);

  OpenScene scene_;
  std::unique_ptr<Viewer> viewer_ = std::make_unique<Viewer>();
};

}  // namespace isoglyph
