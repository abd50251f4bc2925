#pragma once

#include <filesystem>

#include "print/pdf_content.hpp"
#include "print/vector_label.hpp"
#include "scene/background.hpp"

namespace isoglyph {

/// Adds a layer's image at its own resolution. A JPEG keeps its bytes, unless it has to be turned
/// or converted.
PdfObject add_image_file(PdfFile& file, const FlatLayer& layer, const Host& host);

/// `place` takes the unit square, with the image's top at y = 0, to pixels.
void draw_image(PdfFile& file, PdfContent& content, PdfObject image, const Affine& place,
                double opacity);
/// Equal bitmaps are stored once. An empty bitmap draws nothing.
void draw_bitmap(PdfFile& file, PdfContent& content, const PlacedBitmap& placed, double opacity);

}  // namespace isoglyph
