#include "gl/gl_batch.hpp"

#include <algorithm>

#include "batch/batch_table.hpp"
#include "gl/gl_state.hpp"

namespace isoglyph {

GlBatchRenderer::~GlBatchRenderer() {
  for (const Program& program : programs_) glDeleteProgram(program.name);
}

const GlBatchRenderer::Program& GlBatchRenderer::use_program(std::uint32_t shader) {
  Program& program = programs_.at(shader);
  if (program.name == 0) {
    program.name = link_text_program(batch_shaders(shader, current_glsl_version()));
    program.frame = glGetUniformLocation(program.name, "u_frame");
  }
  glUseProgram(program.name);
  return program;
}

void GlBatchRenderer::compile_shaders() {
  const GlStateGuard guard;
  // Many drivers finish compiling only when they first draw. With a matrix of zeros, which is what
  // the uniforms start as, the quad covers nothing.
  GlTextures blank;
  const std::vector<Cell> zeros(DrawList::kTableWidth);
  const DrawList::Rect one{0, 0, 1, 1};
  const DrawList::Rect row{0, 0, DrawList::kTableWidth, 1};
  blank.upload_atlas(std::array<std::uint8_t, 4>().data(), 1, 1, {&one, 1});
  blank.upload_table(zeros, {&row, 1});
  quads_.bind();
  for (std::uint32_t shader = 0; shader < kBatchShaderCount; ++shader) {
    if (programs_.at(shader).name != 0) continue;
    use_program(shader);
    quads_.draw(0, 1);
  }
}

void GlBatchRenderer::upload(const BatchList& list) {
  // The renderer is not told when a batch is destroyed, so it frees the textures of a batch that
  // has not been drawn for this many draws.
  constexpr std::uint64_t kDrawsKept = 600;
  const auto known = std::ranges::find(batches_, list.batch, &Uploaded::batch);
  const bool is_new = known == batches_.end();
  if (is_new) {
    batches_.emplace_front().batch = list.batch;
  } else {
    batches_.splice(batches_.begin(), batches_, known);
  }
  Uploaded& own = batches_.front();
  own.last_draw = ++draws_;
  if (draws_ - batches_.back().last_draw > kDrawsKept) batches_.pop_back();
  own.textures.bind();
  if (!is_new && own.revision == list.revision) return;

  const bool is_next = !is_new && own.revision == list.dirty_since;
  const DrawList::Rect atlas{0, 0, list.atlas_width, list.atlas_rows_used};
  const DrawList::Rect table{0, 0, DrawList::kTableWidth, table_rows_of(list.table)};
  own.textures.upload_atlas(list.atlas, list.atlas_width, list.atlas_height,
                            is_next ? list.dirty_atlas : std::span(&atlas, 1));
  own.textures.upload_table(list.table, is_next ? list.dirty_table : std::span(&table, 1));
  own.revision = list.revision;
}

void GlBatchRenderer::draw(const BatchList& list, const GlMap& map, GlMapBinder& maps) {
  refuse_one_pass(list);
  if (list.atlas == nullptr) return;
  maps.start();
  for (const BatchList::Pass& pass : list.passes)
    maps.ask_for_next_pass(pass.map_features, pass.without, map);
  const GlStateGuard guard;
  upload(list);
  quads_.bind();
  for (std::size_t i = 0; i < list.passes.size(); ++i) {
    const BatchList::Pass& pass = list.passes[i];
    FrameUniforms uniforms = pass.uniforms;
    std::ranges::copy(maps.bind(i, pass.map_features, map), &uniforms[kMapFrameUniform]);
    const Program& program = use_program(pass.shader);
    const auto draw_quads = [&](std::uint32_t first, std::uint32_t end, bool erases) {
      uniforms[kErasesUniform] = erases ? 1 : 0;
      glUniform4fv(program.frame, uniforms.size() / 4, uniforms.data());
      glBlendFunc(erases ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
      quads_.draw(first, end - first);
    };
    const bool erases = must_erase_first(pass.map_features, map);
    for (std::uint32_t first = 0; first < pass.quad_count;) {
      const std::uint32_t end = erases ? end_of_label(list, pass, first) : pass.quad_count;
      if (erases) draw_quads(first, end, true);
      draw_quads(std::exchange(first, end), end, false);
    }
  }
}

}  // namespace isoglyph
