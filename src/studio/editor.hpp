#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "studio/map_library.hpp"
#include "studio/new_maps.hpp"
#include "studio/scene_requests.hpp"

namespace isoglyph {

/// The page has not seen the scene's latest state, because another page has changed it.
class OutOfDate : public Error {
 public:
  using Error::Error;
};

struct EditorOptions {
  /// Without a library, the page can open only images in the scene's folder.
  std::optional<MapLibrary> library{};
  /// The page starts with the list of maps, unless the scene has unsaved work.
  bool offers_list = false;
  std::function<void(const Document&)> on_open{};
};

/// Answers the requests of the studio's page. src/studio/page/server.ts has the types of the
/// requests and the replies. Any thread may call it.
class Editor {
 public:
  explicit Editor(const std::filesystem::path& file, EditorOptions options = {});

  /// `request` is JSON, and the reply is a Bundle. A request that fails changes nothing.
  std::string answer(std::string_view action, const std::string& request);
  /// Copies the first file, with its companion files, into the folder of the scene or of a new map.
  std::string upload(std::span<const Upload> files, bool is_for_draft);
  std::string upload(const std::string& name, const std::string& bytes) {
    return upload(std::array{Upload{name, bytes}}, false);
  }

  [[nodiscard]] const Document& document() const { return open_->scene().document(); }

 private:
  using Json = nlohmann::json;

  std::string carry_out(std::string_view action, const std::string& request);
  [[nodiscard]] Json state() const;
  [[nodiscard]] const MapLibrary& library() const;
  [[nodiscard]] Json list_maps() const;
  DraftMap& draft();
  void open(const std::filesystem::path& file);
  void open_asked(const JsonValue& request);
  void create(const JsonValue& request);
  void save_as(const std::string& name);

  EditorOptions options_;
  Host threads_;  ///< Only for its executor.
  std::mutex mutex_;
  std::unique_ptr<SceneRequests> open_;
  std::unique_ptr<DraftMap> draft_;
  int revision_ = 1;
};

}  // namespace isoglyph
