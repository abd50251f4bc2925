#include <thread>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/platform.hpp"
#include "studio/demo.hpp"
#include "studio/server.hpp"

namespace isoglyph::cli {

namespace {

namespace fs = std::filesystem;

/// It is kept, with whatever is done to it.
fs::path demo_scene() {
  fs::path scene = user_data_folder() / "isoglyph" / "demo" / "map.json";
  if (!fs::exists(scene)) {
    note(fmt::format("Drawing the demo's map in {}", scene.parent_path().string()));
    write_demo(scene, warn);
  }
  return scene;
}

void show_in_browser(const std::string& address) {
  if (!open_browser(address)) note("No browser could be started; open that address in one.");
}

}  // namespace

void run_studio(const Invocation& invocation) {
  std::optional<fs::path> file;
  bool opens_browser = true;
  int port = 0;
  const CommandLine command{
      "[SCENE.json | IMAGE] [FLAGS]",
      "Serves an editor for a map's labels to your browser. With no file, it opens a demo.",
      {{"Server",
        {{"no-open", "", "Only print the address.", set_to(opens_browser, false)},
         {"port", "N", "Default: any that is free.",
          [&](Values& v) { port = v.integer(1, 65535); }}}}},
      [&](const std::string& word) { return !file && (file = to_path(word)); }};
  if (!parse(command, invocation)) return;

  Editor editor(file ? *file : demo_scene());
  const fs::path scene = editor.document().path();
  // A font's name is tried as a file in the working folder, so that must be one that the page may
  // reach.
  fs::current_path(scene.parent_path());
  serve(editor, port, [&](const std::string& address) {
    note(fmt::format("Editing {}{}. Ctrl-C stops the studio, and loses nothing.", scene.string(),
                     editor.document().is_saved() ? "" : ", with its unsaved work"));
    fmt::print("{}\n", address);
    static_cast<void>(std::fflush(stdout));
    if (opens_browser) std::thread(show_in_browser, address).detach();
  });
}

}  // namespace isoglyph::cli
