// The requests with which the studio's page looks at a scene and edits it. Each line of the input
// has an action, a space, and the request's JSON.

#include <fstream>

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "host/files.hpp"
#include "studio/scene_requests.hpp"

namespace isoglyph::test {
namespace {

constexpr std::string_view kStudioScene = R"({"width": 90, "height": 60, // A comment.
  "styles": {"own": {"font": "DejaVu Sans", "systemFallback": false, "size": 9}},
  "labels": [
    {"text": "Il", "style": "own", "position": [9, 20], "leader": [[0, 0], [5, 9]], "feature": "a"},
    {"text": "lI", "style": "own", "path": [[0, 30], [20, 10], [40, 30]]},
    {"text": "I l", "style": "own", "box": {"width": 30, "height": 20}},
    {"text": "II", "style": "own", "warp": {"top": "M0 0 Q20 9 40 0", "bottom": [[0, 20], [40, 20]]}}]})";

void send_request(SceneRequests& requests, std::string_view line) {
  const std::string_view action = line.substr(0, line.find(' '));
  const JsonFile file{"the request"};
  const nlohmann::json raw =
      parse_json(to_source_text(file.name, std::string(line.substr(action.size()))));
  Bundle bundle;
  if (action == "view") {
    require(!bundle.finish(requests.view({raw, file}, bundle)).empty(), "a view has no reply");
  } else if (action == "caret") {
    requests.caret({raw, file});
  } else {
    try {
      requests.change(action, {raw, file});
    } catch (const nlohmann::json::exception& error) {
      // The JSON library refuses a patch that does not fit the scene, and the server passes that
      // on.
      if (!raw.contains("patch")) throw;
      fail("{}", error.what());
    }
  }
}

}  // namespace

void try_studio(const std::string& input) {
  const std::filesystem::path folder = scratch_folder() / "studio";
  std::filesystem::remove_all(folder);
  make_folder(folder);
  const std::string original(kStudioScene);
  std::ofstream(folder / "map.json") << original;
  SceneRequests requests(folder / "map.json");
  const Document& document = requests.scene().document();
  for (const std::string_view line : split(input, '\n')) {
    const std::string before = document.text();
    try {
      send_request(requests, line);
    } catch (const std::exception&) {
      require(document.text() == before, "a request that failed has changed the scene");
      throw;
    }
    require(parse_json({"scene", document.text()}) == requests.state()["scene"],
            "the scene's text and its state differ");
  }
  while (document.earlier() != nullptr) requests.scene().undo();
  require(document.text() == original, "undoing every step does not restore the text");
}

}  // namespace isoglyph::test
