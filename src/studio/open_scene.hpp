#pragma once

#include <map>

#include <nlohmann/json.hpp>

#include "formats/scene_json.hpp"
#include "isoglyph/place.hpp"
#include "render/layout_cache.hpp"
#include "scene/prepared_scene.hpp"
#include "studio/document.hpp"
#include "studio/forms.hpp"
#include "studio/handles.hpp"
#include "studio/scene_folder.hpp"

namespace isoglyph {

/// A scene file that is open in the studio. The scene can always be drawn: a change that would
/// break it is refused, and changes nothing.
class OpenScene {
 public:
  /// One version of the scene, parsed.
  struct Content {
    nlohmann::json json;
    Scene scene;
    std::vector<std::string> warnings;
    CpuTarget frame;  ///< The picture's size and place.
    /// Changes with the background.
    std::uint64_t map_revision = 0;
    Document::PlainMap plain_map;
    NamedStyles styles;
    /// The files that the scene names, each with its size and the time of its last change.
    std::map<std::filesystem::path, std::string> files;
  };

  /// `file` is a scene or an image. An image's scene file is beside the image, or will be once
  /// saved.
  explicit OpenScene(const std::filesystem::path& file);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const SceneFolder& folder() const { return folder_; }
  /// The scene's path, with any links in its folder's path resolved.
  [[nodiscard]] std::filesystem::path path_in_folder() const {
    return folder_.path() / document_.path().filename();
  }
  [[nodiscard]] const Content& content() const { return content_; }
  /// A new host for drawing the scene. It has the plain map, which may not be on the disk yet.
  [[nodiscard]] Host make_host() const;
  [[nodiscard]] Envelope envelope_of(const Label& label);

  void change(const nlohmann::json& json, const std::string& group);
  /// Changes the scene to `json` and runs its placement again, as one undo step.
  PlacedMap place(const nlohmann::json& json, bool starts_afresh, const OnWarning& on_warning);
  /// Reads the scene's images and fonts again if another program has changed any. Returns whether
  /// any had changed.
  bool notice_changed_files();
  void undo();
  void redo();
  void save();
  void forget_unsaved_work() { document_.forget_unsaved_work(); }
  /// Takes what is now on the disk, as if it were opened anew. This can be undone.
  void reload();

 private:
  enum class Source : std::uint8_t { disk, page };
  Content read(const Document::Version& version, Source source);

  Document document_;
  SceneFolder folder_;
  std::unique_ptr<LayoutCache> layouts_ = std::make_unique<LayoutCache>(OnWarning(), Host());
  Content content_;
};

/// The scene file beside an image that uses the image as its background, or else an unused name.
std::filesystem::path scene_beside(const std::filesystem::path& image);

/// A new host that gives `plain_map`, unless that is null, in place of the scene's plain map on the
/// disk.
Host host_with_plain_map(const std::filesystem::path& scene, const Document::PlainMap& plain_map);

}  // namespace isoglyph
