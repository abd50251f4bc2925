#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "isoglyph/host.hpp"
#include "isoglyph/label_batch.h"

// What several targets share.

namespace isoglyph::test {

/// Throws what is not an Error, so that it is not taken for a refusal.
void require(bool holds, const char* what);

/// The input cut at its first form feeds, into just `count` parts. Those that it lacks are empty.
std::vector<std::string> parts_of(const std::string& input, std::size_t count);

/// The path of DejaVu Sans.
const std::string& plain_font();

/// With atlas.png in it. It goes when the program ends.
const std::filesystem::path& scratch_folder();

/// It has no threads and never looks on the disk, so an input can name only its resources:
/// "plain.ttf", "shapes.ttf", which has a colour emoji, "icon.png" and "icon.svg". The name
/// "sans-serif" is the first of those.
Host sealed_host();

using OwnedBatch = std::unique_ptr<isoglyph_batch, decltype(&isoglyph_batch_destroy)>;

/// On such a host, with an atlas of one page. `*has_filled_atlas` is set if the batch ever falls
/// back to coarser fields.
OwnedBatch sealed_batch(bool* has_filled_atlas = nullptr);

/// Checks that the batch can tell why a call failed, and that the reason is not a bug. Returns
/// `status`.
int checked(const isoglyph_batch* batch, int status);

}  // namespace isoglyph::test
