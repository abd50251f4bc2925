#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <hb-cplusplus.hh>

#include "isoglyph/host.hpp"

namespace isoglyph {

/// The low bits of a face's number, which choose a face of a collection.
inline constexpr int kFaceMask = 0xFFFF;

/// The bytes of one face, checked and, if they were WOFF or WOFF2, unpacked. All the instances of a
/// variable font share them. It never changes, so any thread may use it.
class FontFile {
 public:
  /// `path` is only a name for messages.
  FontFile(std::filesystem::path path, Bytes bytes, int face);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string_view bytes() const { return bytes_.view(); }
  /// The face's index in `bytes`. Unpacking leaves only one face, so the index is then 0.
  [[nodiscard]] int index_in_bytes() const { return index_in_bytes_; }
  /// The number of faces that the bytes had before they were unpacked, or 0 if they were not.
  [[nodiscard]] int packed_face_count() const { return packed_face_count_; }
  [[nodiscard]] hb_face_t* harfbuzz_face() const { return harfbuzz_face_.get(); }

  /// Throws an Error that says why FreeType cannot open this face of the bytes.
  [[noreturn]] void fail_to_open(int face) const;

 private:
  void unpack(int face);

  std::filesystem::path path_;
  Bytes bytes_;
  int index_in_bytes_;
  int packed_face_count_ = 0;
  hb::unique_ptr<hb_face_t> harfbuzz_face_;
};

}  // namespace isoglyph
