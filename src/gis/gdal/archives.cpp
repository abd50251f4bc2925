#include <cpl_string.h>
#include <cpl_vsi.h>

#include "base/error.hpp"
#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

constexpr int kMaxArchiveMembers = 10'000;

/// `room` is what the limit still allows. The sizes that an archive states may be false.
std::string read_member(const std::string& path, const std::string& name, std::size_t& room,
                        const Silence& silence) {
  const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "rb"));
  std::string bytes;
  std::string block(std::size_t{1} << 20U, 0);
  for (std::size_t count = block.size(); file && count == block.size();) {
    count = VSIFReadL(block.data(), 1, block.size(), file.get());
    if (count > room) {
      fail(ErrorCode::over_limit, "{} unpacks to more than the limit of {} MiB", name,
           kMaxMapDataBytes >> 20U);
    }
    room -= count;
    bytes.append(block, 0, count);
  }
  if (!file || !silence.error().empty())
    fail(ErrorCode::bad_document, "{} is damaged, or has a password; unpack it yourself", name);
  return bytes;
}

}  // namespace

std::map<std::string, std::string> unpack(const GisFile& archive) {
  const Silence silence;
  std::size_t room = kMaxMapDataBytes;
  if (!archive.bytes.starts_with("PK")) {
    const ScopedOption no_index("CPL_VSIL_GZIP_SAVE_INFO", "NO");
    const MemoryFolder folder(archive, ".gz");
    return {{"", read_member("/vsigzip/" + folder.path(".gz"), archive.name, room, silence)}};
  }
  const MemoryFolder folder(archive, ".zip");
  const std::string root = "/vsizip/" + folder.path(".zip");
  // GDAL lists a zip in more than linear time, so the count comes from the zip's last record.
  const std::size_t end = archive.bytes.rfind("PK\5\6");
  if (end == std::string::npos || end + 12 > archive.bytes.size())
    fail(ErrorCode::bad_document, "{} is a zip file that ends too soon; get it again",
         archive.name);
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(archive.bytes[at]); };
  if (byte(end + 10) + (256 * byte(end + 11)) > kMaxArchiveMembers)
    fail(ErrorCode::over_limit, "{} has more than the limit of {} files", archive.name,
         kMaxArchiveMembers);
  const CPLStringList names(VSIReadDirRecursive(root.c_str()));
  std::map<std::string, std::string> members;
  for (int i = 0; i < names.size(); ++i) {
    const std::string name = names[i];
    if (name.ends_with('/')) continue;
    bool was_guessed = false;
    members[as_utf8(name.c_str(), was_guessed)] =
        read_member(fmt::format("{}/{}", root, name), archive.name, room, silence);
  }
  return members;
}

}  // namespace isoglyph::gdal
