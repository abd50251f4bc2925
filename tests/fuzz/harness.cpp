#include "fuzz/harness.hpp"

#include <map>
#include <random>

#include "host/files.hpp"
#include "isoglyph/isoglyph.hpp"
#include "support/color_fonts.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

class ScratchFolder {
 public:
  ScratchFolder() {
    make_folder(path);
    save_png({32, 32, std::vector<std::uint8_t>(std::size_t{32} * 32 * 4, 200)},
             path / "atlas.png");
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder(ScratchFolder&&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               fmt::format("isoglyph-fuzz-{}", std::random_device()());
};

const std::map<std::string, Bytes>& sealed_resources() {
  static const Bytes kPlain(font_bytes(kDejaVu));
  static const std::map<std::string, Bytes> kResources{
      {"plain.ttf", kPlain},
      {"sans-serif", kPlain},
      {"shapes.ttf", Bytes(font_of(colr_tables(
                         colr_v0({{kSquareGlyph, kRedEntry}, {kTriangleGlyph, kTextEntry}}))))},
      {"icon.png", Bytes(plain_png(6, 4, 0x3080FFFF))},
      {"icon.svg", Bytes(std::string("<svg viewBox='0 0 4 4'><path d='M0 0H4L2 4Z'/></svg>"))}};
  return kResources;
}

}  // namespace

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

std::vector<std::string> parts_of(const std::string& input, std::size_t count) {
  std::vector<std::string> parts(count);
  std::size_t part = 0;
  for (const char c : input) {
    if (c == '\f' && part + 1 < count) {
      ++part;
    } else {
      parts[part] += c;
    }
  }
  return parts;
}

const std::string& plain_font() {
  static const std::string kPath = font_path(kDejaVu);
  return kPath;
}

const std::filesystem::path& scratch_folder() {
  static const ScratchFolder kFolder;
  return kFolder.path;
}

Host sealed_host() {
  Host host({.use_system = false, .executor = {.threads = 1}});
  for (const auto& [name, bytes] : sealed_resources()) host.add(name, bytes);
  return host;
}

OwnedBatch sealed_batch(bool* has_filled_atlas) {
  static const auto kHost = [] {
    const isoglyph_host_options options{
        .struct_size = sizeof options, .no_system = 1, .threads = 1};
    std::shared_ptr<isoglyph_host> host(isoglyph_host_create(&options), isoglyph_host_destroy);
    for (const auto& [name, bytes] : sealed_resources()) {
      const isoglyph_bytes own{bytes.view().data(), bytes.view().size(), nullptr, nullptr};
      isoglyph_host_add(host.get(), name.c_str(), &own);
    }
    return host;
  }();
  isoglyph_batch_options options{
      .struct_size = sizeof options, .host = kHost.get(), .atlas_pages = 1};
  options.user = has_filled_atlas;
  options.on_warning = [](const char* message, void* flag) {
    if (flag != nullptr && std::string_view(message).starts_with("the atlas is full"))
      *static_cast<bool*>(flag) = true;
  };
  return {isoglyph_batch_create(&options), isoglyph_batch_destroy};
}

int checked(const isoglyph_batch* batch, int status) {
  if (status >= 0) return status;
  // The interface gives a greater code to any exception that is not an Error.
  const int code = isoglyph_batch_error_code(batch);
  require(code > 0 && code <= ISOGLYPH_ERROR_UNSUPPORTED, isoglyph_batch_error(batch));
  require(*isoglyph_batch_error(batch) != 0, "a failure has no message");
  return status;
}

}  // namespace isoglyph::test
