#include "studio/editor.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "host/files.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

json header_of(const std::string& bundle) {
  std::uint32_t size = 0;
  std::memcpy(&size, bundle.data(), sizeof size);
  return json::parse(bundle.substr(sizeof size, size));
}

class Editing : public testing::Test, protected Workspace {
 protected:
  Editing() {
    fs::create_directory(path("maps"));
    for (const char* name : {"named.png", "secret.png", "maps/own.png"})
      save_png({2, 1, {9, 9, 9, 255, 0, 0, 0, 255}}, path(name));
    write("maps/s.json", original);
    open();
  }

  void open(const std::string& name = "maps/s.json") {
    editor.reset();
    editor = std::make_unique<Editor>(path(name));
  }
  json state() { return header_of(editor->answer("state", "{}")); }
  json ask(const char* action, json request = json::object()) {
    request["revision"] = state()["revision"];
    return header_of(editor->answer(action, request.dump()));
  }
  json set(const std::string& pointer, const json& value, const std::string& group = "") {
    return ask("edit", {{"patch", {{{"op", "add"}, {"path", pointer}, {"value", value}}}},
                        {"group", group}});
  }
  json save(bool overwrite = false) { return ask("save", {{"overwrite", overwrite}}); }
  json first_text() { return state()["scene"]["labels"][0]["text"]; }

  std::string original =
      fmt::format(R"({{"width": 90, "height": 40, "background": "../named.png", // Mine.
  "author": {{"id": 12345678901234567890}},
  "labels": [{{"text": "one", "font": "{}", "tag": 7}}]}})",
                  font_path(kRoboto));
  std::unique_ptr<Editor> editor;
};

TEST_F(Editing, SavingKeepsUnknownKeysAndCommentsAndLeavesNoOtherFile) {
  set("/labels/0/text", "två");
  ask("drag",
      {{"label", 0}, {"drag", {{"handle", "middle"}, {"shift", {3, 4.5}}, {"snaps", false}}}});
  EXPECT_EQ(read("maps/s.json"), original);
  EXPECT_EQ(save()["isSaved"], true);
  original.replace(original.find("\"one\""), 5, "\"två\"");
  original.insert(original.find("7}]") + 1, R"(, "position": [3, 4.5])");
  EXPECT_EQ(read("maps/s.json"), original);
  editor.reset();
  EXPECT_THAT(files("maps"), ElementsAre("own.png", "s.json"));
}

TEST_F(Editing, ChangesOfOneGroupAreUndoneAsOne) {
  for (const char* text : {"t", "tw", "two"}) set("/labels/0/text", text, "typing");
  set("/labels/0/text", "three");
  ask("undo");
  EXPECT_EQ(first_text(), "two");
  EXPECT_EQ(ask("undo")["isSaved"], true);
  ask("redo");
  EXPECT_EQ(first_text(), "two");
  EXPECT_EQ(set("/labels/0/text", "four", "typing")["canRedo"], false);
  ask("undo");
  EXPECT_EQ(first_text(), "two");
}

TEST_F(Editing, AChangeThatCannotBeDrawnChangesNothing) {
  const json before = state();
  EXPECT_THAT(error_of([&] { set("/labels/0/size", -1); }), HasSubstr("size must be"));
  EXPECT_THAT(error_of([&] { set("/labels/0/font", "No Such"); }), HasSubstr("installed font"));
  EXPECT_THAT(error_of([&] { set("/labels/0/halo", {{"mode", "knockout"}}); }),
              HasSubstr("nothing to erase"));
  write("maps/bad.png", "no picture");
  EXPECT_THAT(error_of([&] { set("/labels/0/fill", {{"texture", "bad.png"}}); }),
              HasSubstr("neither a PNG"));
  EXPECT_THAT(error_of([&] { editor->answer("undo", R"({"revision": 99})"); }),
              HasSubstr("another window"));
  EXPECT_THAT(error_of([&] {
                editor->answer("edit", std::string(100'000, '[') + std::string(100'000, ']'));
              }),
              HasSubstr("nested over the limit"));
  EXPECT_EQ(state(), before);
}

TEST_F(Editing, UnsavedWorkIsTakenUpAgainAndCanBeUndone) {
  set("/labels/0/text", "two");
  open();
  EXPECT_EQ(first_text(), "two");
  EXPECT_EQ(state()["isChangedOnDisk"], false);
  ask("undo");
  open();
  EXPECT_EQ(first_text(), "one");
}

TEST_F(Editing, UnsavedWorkIsOneStudiosAndAsPrivateAsTheScene) {
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path("maps/s.json"), mine);
  set("/labels/0/text", "two");
  for (int again = 0; again < 2; ++again)
    EXPECT_THAT(error_of([&] { const Editor other(path("maps/s.json")); }),
                HasSubstr("already open"));
  EXPECT_EQ(fs::status(path("maps/.s.json.unsaved")).permissions(), mine);
}

TEST_F(Editing, AFileThatHasChangedIsOverwrittenOnlyOnRequest) {
  set("/labels/0/text", "mine");
  const std::string theirs = original.replace(original.find("\"one\""), 5, "\"two\"");
  write("maps/s.json", theirs);
  EXPECT_EQ(save()["isChangedOnDisk"], true);
  // The studio still knows that after a restart.
  open();
  EXPECT_EQ(save()["isChangedOnDisk"], true);
  EXPECT_EQ(read("maps/s.json"), theirs);
  EXPECT_EQ(ask("reload")["isChangedOnDisk"], false);
  EXPECT_EQ(first_text(), "two");
  EXPECT_THAT(read("maps/.s.json.replaced"), HasSubstr("\"mine\""));
  ask("undo");
  write("maps/s.json", "{");
  EXPECT_EQ(save(true)["isChangedOnDisk"], false);
  EXPECT_THAT(read("maps/s.json"), HasSubstr("\"mine\""));
}

TEST_F(Editing, WorkOutlastsAFileThatWasDamagedOrRemovedMeanwhile) {
  set("/labels/0/text", "mine");
  write("maps/s.json", "\xFF{");
  open();
  EXPECT_EQ(first_text(), "mine");
  EXPECT_EQ(state()["isChangedOnDisk"], true);
  fs::remove(path("maps/s.json"));
  open();
  save();
  EXPECT_THAT(read("maps/s.json"), HasSubstr("\"mine\""));
}

TEST_F(Editing, PlacingChangesNoFileBeforeSaveAndUndoBringsThePlainMapBack) {
  write("maps/land.geojson", R"({"type": "Feature", "properties": {"name": "Land"},
      "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [20, 0], [0, 20]]]}})");
  run("place maps/land.geojson --width 120 --height 90 -o maps/m.json");
  const std::string scene = read("maps/m.json");
  const std::string drawing = read("maps/m.plain.png");
  const auto picture = [&] {
    const json request{{"scale", 1}, {"onlyLabels", false}, {"format", "png"}};
    return editor->answer("export", request.dump());
  };
  open("maps/m.json");
  const std::string before = picture();
  set("/place/bounds", {-40, -30, 40, 30});
  const std::string key = state()["mapKey"];
  EXPECT_NE(ask("place")["mapKey"], key);
  const std::string after = picture();
  EXPECT_NE(after, before);
  EXPECT_EQ(read("maps/m.json"), scene);
  EXPECT_EQ(read("maps/m.plain.png"), drawing);

  ask("undo");
  EXPECT_EQ(picture(), before);
  EXPECT_EQ(ask("undo")["isSaved"], true);
  ask("redo");
  ask("redo");
  open("maps/m.json");  // As after a crash.
  EXPECT_EQ(picture(), after);
  EXPECT_EQ(read("maps/m.plain.png"), drawing);

  save();
  EXPECT_NE(read("maps/m.plain.png"), drawing);
  EXPECT_THAT(files("maps"), testing::Not(testing::Contains(HasSubstr("unsaved"))));
  for (int step = 0; step < 2; ++step) ask("undo");
  EXPECT_EQ(picture(), before);
  save();
  EXPECT_EQ(read("maps/m.json"), scene);
  EXPECT_EQ(read("maps/m.plain.png"), drawing);

  // A plain map that another program wrote is kept, like that program's scene.
  run("place -o maps/m.json --bounds -9,-9,60,60");
  const std::string theirs = read("maps/m.plain.png");
  for (const char* action : {"reload", "undo"}) ask(action);
  save();
  ask("redo");
  save();
  EXPECT_EQ(read("maps/m.plain.png"), theirs);
}

TEST_F(Editing, AnImageGetsASceneBesideItThatTakesNoOthersName) {
  write("maps/own.json", "not a scene");
  open("maps/own.png");
  set("/labels/-", {{"text", "new"}});
  open("maps/own.png");
  save();
  open("maps/own.png");
  EXPECT_EQ(state()["path"], path("maps/own-2.json"));
  EXPECT_EQ(first_text(), "new");
  EXPECT_EQ(read("maps/own.json"), "not a scene");
}

TEST_F(Editing, NoFileOutsideTheFolderIsReachedButThoseThatWereNamed) {
  fs::create_symlink(path("secret.png"), path("maps/link.png"));
  fs::create_directory_symlink(path(""), path("maps/up"));
  for (const std::string& file :
       {path("secret.png"), path("absent.png"), path("maps-2/x.png"), std::string("../secret.png"),
        std::string("link.png"), std::string("up/secret.png"), std::string("no/../link.png")}) {
    for (const auto& [pointer, value] :
         {std::pair<std::string, json>("/background", file),
          {"/background", {{"layers", {{{"image", file}}}}}},
          {"/labels/0/font", {"serif", file + "?wght=400"}},
          {"/place", {{"data", {file}}}},
          {"/place", {{"rules", file}}},
          {"/labels/0/text", {{{"text", "a"}, {"font", file}}}},
          {"/styles", {{"unused", {{"fill", {{"texture", file}}}}}}}}) {
      EXPECT_THAT(error_of([&, &to = pointer, &what = value] { set(to, what); }),
                  HasSubstr("no file outside the scene's folder"))
          << file << pointer;
    }
    EXPECT_THAT(error_of([&] { ask("open", {{"image", file}}); }), HasSubstr("no file outside"));
  }
  // A baked atlas could list any file as one of its pages.
  EXPECT_THAT(error_of([&] { set("/labels/0/font", "s.json"); }), HasSubstr("baked atlas only if"));
  set("/background", {"own.png", "../named.png"});
  set("/labels/0/font", {"DejaVu Sans", font_path(kRoboto)});
  EXPECT_EQ(state()["layers"], json({"named"}));
}

TEST_F(Editing, WhatIsDroppedStaysInTheFolderAndReplacesNothing) {
  const auto upload = [&](const std::string& name, const std::string& bytes) {
    return header_of(editor->upload(name, bytes))["file"];
  };
  save_png({1, 1, {1, 2, 3, 255}}, path("other.png"));
  EXPECT_EQ(upload("own.png", read("maps/own.png")), "own.png");
  EXPECT_EQ(upload("own.png", read("other.png")), "own-2.png");
  EXPECT_EQ(upload("../x.png", read("other.png")), "%2E.%2Fx.png");
  EXPECT_EQ(upload("R.ttf", read_file(font_path(kRoboto), 1U << 24U)), "R.ttf");
  EXPECT_THAT(error_of([&] { upload("run.sh", "echo"); }),
              HasSubstr("neither a PNG, a JPEG, a font nor GeoJSON"));
  for (const char* name : {"bad.png", "bad.ttf"})
    EXPECT_THAT(error_of([&] { upload(name, "text"); }), HasSubstr(name));
  EXPECT_THAT(files("maps"), ElementsAre("%2E.%2Fx.png", ".s.json.lock", "R.ttf", "own-2.png",
                                         "own.png", "s.json"));
  EXPECT_EQ(ask("fonts")["files"], json({"R.ttf"}));
}

TEST_F(Editing, TheStepsSinceTheLastSaveOutlastTheProgram) {
  for (int step = 1; step <= 130; ++step) set("/labels/0/text", std::to_string(step));
  for (int step = 0; step < 2; ++step) ask("undo");
  for (const char* text : {"t", "ty", "typed"}) set("/labels/0/text", text, "typing");
  open();
  ask("undo");
  EXPECT_EQ(first_text(), "128");
  open();
  std::vector<std::string> texts;
  while (ask("undo")["canUndo"] == true) texts.push_back(first_text());
  EXPECT_EQ(texts.front(), "127");
  EXPECT_EQ(texts.size(), 98U) << "those of the last 100 that are left";
  EXPECT_EQ(first_text(), "one");
  editor.reset();
  EXPECT_THAT(files("maps"), ElementsAre("own.png", "s.json"));
}

TEST_F(Editing, ThePageOpensOnlyListedMapsAndMakesNoneThatNamesOtherFiles) {
  const std::string secret = R"({"background": "secret.png", "labels": []})";
  write("other.json", secret);
  editor.reset();
  editor = std::make_unique<Editor>(path("maps/s.json"),
                                    EditorOptions{MapLibrary(path("mine"), path("data"), {})});
  for (const char* action : {"open", "thumbnail"}) {
    for (const char* name : {"other.json", "absent.json", "mine/../other.json"})
      EXPECT_THAT(error_of([&] { ask(action, {{"map", path(name)}}); }),
                  HasSubstr("only the maps in its list"));
  }
  EXPECT_EQ(ask("find", {{"text", secret}})["map"], "");
  for (const json& keys :
       {json{{"background", "../../secret.png"}}, json{{"background", path("named.png")}},
        json{{"labels", json::array()}, {"place", {{"data", {"../../a.geojson"}}}}}}) {
    ask("draft", {{"name", "new"}});
    EXPECT_THAT(error_of([&] { ask("create", {{"text", keys.dump()}}); }),
                HasSubstr("no file outside"));
    EXPECT_THAT(files("mine"), testing::IsEmpty());
  }
  EXPECT_THAT(error_of([&] { editor->upload("evil.json", secret); }), HasSubstr("neither"));
  const std::string picture = read("named.png");
  EXPECT_THAT(error_of([&] {
                editor->upload(std::array{Upload{"a.png", picture}, Upload{"a.json", secret}},
                               false);
              }),
              HasSubstr("does not belong"));

  EXPECT_EQ(ask("saveAs", {{"name", "../up"}})["path"], path("mine/%2E.%2Fup/%2E.%2Fup.json"));
  EXPECT_EQ(state()["scene"]["background"], "../../named.png");
  EXPECT_THAT(read("mine/%2E.%2Fup/%2E.%2Fup.json"), HasSubstr("// Mine."));
  EXPECT_EQ(ask("open", {{"map", path("maps/s.json")}})["path"], path("maps/s.json"));
}

TEST_F(Editing, UnsavedWorkIsNeverWrittenThroughALink) {
  fs::create_symlink(path("outside.txt"), path("maps/.s.json.unsaved"));
  set("/labels/0/text", "two");
  EXPECT_FALSE(fs::exists(path("outside.txt")));
  open();
  EXPECT_EQ(first_text(), "two");
}

TEST_F(Editing, RulesFromThePageAdmitNoFile) {
  editor->upload("rules.svg", R"({"rules": [{"icon": "../secret.png"}]})");
  set("/place", {{"rules", "rules.svg"}});
  save();
  ask("reload");
  EXPECT_THAT(error_of([&] { set("/background", "../secret.png"); }), HasSubstr("no file outside"));
}

TEST_F(Editing, ACopyOfAPlacedMapCanBePlacedAgainByItself) {
  write("maps/land.geojson", R"({"type": "Feature", "properties": {"name": "Land"},
      "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [20, 0], [0, 20]]]}})");
  run("place maps/land.geojson --width 300 --height 300 -o maps/m.json");
  editor = std::make_unique<Editor>(path("maps/m.json"),
                                    EditorOptions{MapLibrary(path("mine"), path("data"), {})});
  set("/place/bounds", {-5, -5, 25, 25});
  const json placed = ask("place")["scene"]["labels"];
  ask("saveAs", {{"name", "copy"}});
  fs::remove_all(path("maps"));
  EXPECT_THAT(files("mine/copy"),
              ElementsAre(".copy.json.lock", "copy.json", "copy.plain.png", "land.geojson"));
  const json again = ask("place");
  EXPECT_EQ(again["scene"]["labels"], placed);
  EXPECT_EQ(again["placement"]["kept"], 0);
  EXPECT_EQ(again["isSaved"], true);
}

TEST_F(Editing, AStepOfADragSendsOnlyItsLabelAndChangesNothing) {
  json request{{"label", 0}, {"scale", 1}};
  const auto step = [&] {
    request["heldSelected"] = ask("view", request)["selected"]["list"]["revision"];
    request["revision"] = state()["revision"];
    return editor->answer("view", request.dump()).size();
  };
  request["drag"] = {{"handle", "left"}, {"shift", {-9, 5}}, {"snaps", false}};
  const auto alone = static_cast<double>(step());
  set("/labels", std::vector<json>(200, state()["scene"]["labels"][0]));
  const json before = state();
  EXPECT_NEAR(static_cast<double>(step()), alone, 8);
  EXPECT_EQ(state(), before);
}

}  // namespace
}  // namespace isoglyph::test
