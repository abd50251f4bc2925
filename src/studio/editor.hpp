#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "formats/json_reader.hpp"
#include "studio/open_scene.hpp"
#include "studio/viewer.hpp"

namespace isoglyph {

/// The page has not seen the scene's latest state, because another page has changed it.
class OutOfDate : public Error {
 public:
  using Error::Error;
};

/// What the studio's page may ask for. src/studio/page/server.ts has the requests' and the replies'
/// types. Any thread may call it.
class Editor {
 public:
  explicit Editor(const std::filesystem::path& file);

  /// `request` is JSON, and the reply is a Bundle. One that fails changes nothing.
  std::string answer(std::string_view action, const std::string& request);
  /// Copies an image, a font or GeoJSON into the scene's folder.
  std::string upload(const std::string& name, const std::string& bytes);

  [[nodiscard]] const Document& document() const { return scene_->document(); }

 private:
  using Json = nlohmann::json;

  std::string carry_out(std::string_view action, const std::string& request);
  [[nodiscard]] Json state() const;
  Json view(const JsonValue& request, Bundle& bundle);
  [[nodiscard]] std::size_t chosen(const JsonValue& request) const;
  Label dragged_label(const JsonValue& request);
  Json place();
  void move_label(std::size_t number, const Label& label, const std::string& group);
  void change(std::string_view action, const JsonValue& request, const Json& raw);

  Host threads_;  ///< Only for its executor.
  std::mutex mutex_;
  std::unique_ptr<OpenScene> scene_;
  Viewer viewer_;
  int revision_ = 1;
};

}  // namespace isoglyph
