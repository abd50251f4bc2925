#include <gtest/gtest.h>

#include "isoglyph/isoglyph.h"
#include "isoglyph/isoglyph.hpp"
#include "isoglyph/label_batch.h"
#include "isoglyph/text_geometry.h"

namespace isoglyph::test {
namespace {

template <class... Types>
constexpr std::size_t kTotalSize = (sizeof(Types) + ...);

#if defined(__x86_64__) && defined(__GLIBCXX__)

TEST(Abi, TheTagChangesWheneverACppStructDoes) {
  EXPECT_EQ((kTotalSize<AtlasRequest, AtlasRequest::Font, BakedAtlas, BakedAtlas::Font,
                        BakedAtlas::Glyph, BakedAtlas::KerningPair, BakedAtlas::Diagnostic, Bitmap,
                        Bytes, CpuMap, CpuTarget, DrawList, DrawList::Pass, DrawList::Vertex, Error,
                        FallbackRequest, FieldBox, FieldRequest, FrameOptions, GlMap, HostOptions,
                        Label, Label::Span, Layout, Layout::Glyph, Layout::Line, PlaceOptions,
                        PlaceOptions::Layer, PlacedMap, PlacedMap::Dropped, PlacedMap::Fault,
                        PlacedMap::Placed, RenderOptions, Scene, Scene::Dot, Scene::Georeference,
                        Scene::Layer, Shaders, Style::Outline, Style::Stop, TypesetterOptions>),
            5684U)
      << "A public struct has changed. If isoglyph_abi3 has been released, change that tag in "
         "export.h. Then put the new size here.";
}

TEST(Abi, TheTagChangesWheneverABatchsCppStructDoes) {
  EXPECT_EQ((kTotalSize<LetterAnimation, BatchFrame, BatchList, BatchList::Pass, BatchList::Skipped,
                        BatchOptions, LabelClip, ClusterPose, LabelTransform>),
            688U);
}

TEST(Abi, TheTagChangesWheneverARichTextCppStructDoes) {
  EXPECT_EQ((kTotalSize<Icon, TextBox, TabStop, Caret, TextGeometry::CaretShape, TextGeometry::Link,
                        TextGeometry::IconBox>),
            368U);
}

TEST(Abi, TheTagChangesWheneverALiveMapsCppStructDoes) {
  EXPECT_EQ((kTotalSize<MapLabelOptions, MapCamera, MapFrame, ShownName>), 760U);
}

TEST(Abi, TheCStructsOfTextGeometryNeverChange) {
  EXPECT_EQ((kTotalSize<isoglyph_point, isoglyph_quad, isoglyph_link, isoglyph_icon, isoglyph_caret,
                        isoglyph_caret_shape>),
            256U);
}

TEST(Abi, TheOneCStructOfABatchThatHasNoSizeNeverChanges) {
  EXPECT_EQ((kTotalSize<isoglyph_skipped_label>), 24U);
}

TEST(Abi, TheCStructsNeverChange) {
  EXPECT_EQ((kTotalSize<isoglyph_atlas, isoglyph_atlas_font, isoglyph_atlas_glyph, isoglyph_bytes,
                        isoglyph_diagnostic, isoglyph_draw_list, isoglyph_field_box,
                        isoglyph_gl_map, isoglyph_glyph, isoglyph_kerning_pair, isoglyph_layout,
                        isoglyph_line, isoglyph_pass>),
            728U);
}

#endif

}  // namespace
}  // namespace isoglyph::test
