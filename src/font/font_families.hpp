#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "font/font.hpp"

// Families whose files are fetched when some text first needs them, as a web page's are.

namespace isoglyph {

inline constexpr double kRegularWeight = 400;

/// One file of a family, with what CSS's @font-face rule says of it.
struct FamilyFace {
  struct Range {
    char32_t first = 0;
    char32_t last = 0;
  };

  std::string resource;
  std::vector<Range> ranges{};  ///< The characters that it may have. With none, it may have any.
  /// A variable font is held between these. With none, the face counts as regular.
  std::optional<std::pair<double, double>> weights{};
  bool is_italic = false;
  std::optional<int> face{};        ///< In a collection.
  std::vector<AxisSetting> axes{};  ///< A request's own take their place.

  [[nodiscard]] bool covers(std::u32string_view characters) const;
  [[nodiscard]] double weight_nearest(double wanted) const;
};

struct FontFamily {
  std::string name;
  std::vector<FamilyFace> faces;  ///< As in CSS, a later face is tried before an earlier one.
};

/// A family, as a list of fonts names it: "Inter?wght=700&ital=1&opsz=32".
struct FamilyRequest {
  const FontFamily* family = nullptr;
  std::optional<double> weight{};
  std::optional<bool> is_italic{};
  std::optional<int> face{};        ///< In a collection.
  std::vector<AxisSetting> axes{};  ///< Besides the weight and the slant.
};

/// Thrown by a layout that needs a file that has been asked for, and has not arrived.
class FontIsLoading : public Error {
 public:
  FontIsLoading() : Error(ErrorCode::not_found, "a font is still loading") {}
};

/// The faces that are nearest to a weight and a slant, by CSS's rules, among those that cover all
/// the characters. The result is in the order in which to try them.
std::vector<const FamilyFace*> nearest_faces(const FontFamily& family,
                                             std::u32string_view characters, double weight,
                                             bool is_italic);

/// A host's families. Unlike the rest of a host, it is for one thread.
class FontFamilies {
 public:
  /// `fetch` is called once for each resource, and must return at once. Later, add the resource to
  /// the host and call `settle`.
  explicit FontFamilies(std::function<void(const std::string& resource)> fetch)
      : fetch_(std::move(fetch)) {}

  /// Each family that `is_fallback` is tried for the characters that a style's own fonts lack. The
  /// first is also the default font.
  void add_face(const std::string& family, FamilyFace face, bool is_fallback);
  /// With a `failure`, the resource will never come.
  void settle(const std::string& resource, std::string failure = {});
  /// The files that have failed are fetched again when they are next needed.
  void forget_failures();

  /// Null if there is no such family. `name` may have settings.
  [[nodiscard]] const FontFamily* find(std::string_view name) const;
  /// Nothing if there is no such family.
  [[nodiscard]] std::optional<FamilyRequest> parse(const std::string& name, const Host& host) const;
  [[nodiscard]] const std::vector<FamilyRequest>& fallbacks() const { return fallbacks_; }

  /// Whether the face's file has arrived. If it has not, it is fetched. Throws UnusableFont, with
  /// the code `io_error`, for a file that will never come.
  bool is_ready(const FamilyFace& face);

  /// Changes when a new face may change a layout that was made before.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Changes when a layout that has thrown FontIsLoading is worth trying again.
  [[nodiscard]] std::uint64_t progress() const { return revision_ + settled_; }

 private:
  struct File {
    bool is_fetched = false;
    bool is_settled = false;
    std::string failure;
  };

  std::function<void(const std::string&)> fetch_;
  std::map<std::string, FontFamily, std::less<>> families_;
  std::vector<FamilyRequest> fallbacks_;
  std::map<std::string, File> files_;
  std::uint64_t revision_ = 1;
  std::uint64_t settled_ = 0;
};

}  // namespace isoglyph
