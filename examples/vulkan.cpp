// Draws a LabelBatch with Vulkan, with no window. It draws a scene's labels in two frames, the
// second of which uploads only what changed, and saves that frame beside the CPU's picture of it.
//   vulkan build/batch-shaders/spirv SCENE.json VULKAN.png CPU.png [painter]
//
// To stay short, it waits for each frame to finish. It draws no halo that blurs or knocks out.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iostream>

#include <isoglyph/isoglyph.hpp>
#include <vulkan/vulkan_raii.hpp>

namespace {

using isoglyph::BatchList;
using Rect = BatchList::Rect;
constexpr vk::Format kBytes = vk::Format::eR8G8B8A8Unorm;
constexpr vk::ImageSubresourceRange kWholeImage(vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1);
constexpr vk::ShaderStageFlags kBothStages =
    vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

std::uint32_t to_unsigned(auto number) { return static_cast<std::uint32_t>(number); }

struct Buffer {
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Buffer buffer = nullptr;
  char* bytes = nullptr;
};

/// The image always stays in Vulkan's general layout.
struct Texture {
  vk::raii::DeviceMemory memory = nullptr;
  vk::raii::Image image = nullptr;
  vk::raii::ImageView view = nullptr;
  int width = 0;
  int height = 0;
};

/// What any Vulkan program has: a device, and ways to make resources and run commands.
class Gpu {
 public:
  Gpu() {
    const std::vector<vk::QueueFamilyProperties> families = physical_.getQueueFamilyProperties();
    const std::uint32_t family =
        to_unsigned(std::ranges::find_if(families,
                                         [](const auto& one) {
                                           return static_cast<bool>(one.queueFlags &
                                                                    vk::QueueFlagBits::eGraphics);
                                         }) -
                    families.begin());
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue({}, family, 1, &priority);
    device = physical_.createDevice({{}, queue});
    queue_ = device.getQueue(family, 0);
    pool_ = device.createCommandPool({{}, family});
    std::cout << "device " << physical_.getProperties().deviceName.data() << '\n';
  }

  /// Runs the commands after all earlier ones, and waits for them.
  void run(const auto& record) const {
    const vk::raii::CommandBuffers buffers(device, {*pool_, vk::CommandBufferLevel::ePrimary, 1});
    const auto wait_for_memory = [&] {
      constexpr vk::AccessFlags kAny =
          vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;
      buffers[0].pipelineBarrier(
          vk::PipelineStageFlagBits::eAllCommands,
          vk::PipelineStageFlagBits::eAllCommands | vk::PipelineStageFlagBits::eHost, {},
          vk::MemoryBarrier(kAny, kAny), {}, {});
    };
    buffers[0].begin({});
    record(buffers[0]);
    wait_for_memory();
    buffers[0].end();
    queue_.submit(vk::SubmitInfo({}, {}, *buffers[0]));
    queue_.waitIdle();
  }

  [[nodiscard]] Buffer make_buffer(std::size_t size, vk::BufferUsageFlags usage) const {
    Buffer made{.buffer = device.createBuffer({{}, size, usage})};
    made.memory = allocate(
        made.buffer.getMemoryRequirements(),
        vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent);
    made.buffer.bindMemory(*made.memory, 0);
    made.bytes = static_cast<char*>(made.memory.mapMemory(0, size));
    return made;
  }

  [[nodiscard]] Texture make_texture(
      vk::Format format, int width, int height,
      vk::ImageUsageFlags usage = vk::ImageUsageFlagBits::eSampled |
                                  vk::ImageUsageFlagBits::eTransferDst) const {
    Texture made{.image = device.createImage({{},
                                              vk::ImageType::e2D,
                                              format,
                                              {to_unsigned(width), to_unsigned(height), 1},
                                              1,
                                              1,
                                              vk::SampleCountFlagBits::e1,
                                              vk::ImageTiling::eOptimal,
                                              usage}),
                 .width = width,
                 .height = height};
    made.memory =
        allocate(made.image.getMemoryRequirements(), vk::MemoryPropertyFlagBits::eDeviceLocal);
    made.image.bindMemory(*made.memory, 0);
    made.view =
        device.createImageView({{}, *made.image, vk::ImageViewType::e2D, format, {}, kWholeImage});
    run([&](const vk::raii::CommandBuffer& commands) {
      commands.pipelineBarrier(
          vk::PipelineStageFlagBits::eTopOfPipe, vk::PipelineStageFlagBits::eAllCommands, {}, {},
          {},
          vk::ImageMemoryBarrier({}, {}, vk::ImageLayout::eUndefined, vk::ImageLayout::eGeneral,
                                 VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED, *made.image,
                                 kWholeImage));
    });
    return made;
  }

  /// Copies these rectangles from an image in memory to the texture. Both have the same width.
  void upload(const Texture& texture, const void* texels, std::ptrdiff_t texel_bytes,
              std::span<const Rect> rects) const {
    std::string staged;
    std::vector<vk::BufferImageCopy> copies;
    for (const auto [x, y, width, height] : rects) {
      if (height > 0) copies.push_back(copy_of({x, y, width, height}, staged.size()));
      for (std::ptrdiff_t row = y; row < y + height; ++row) {
        staged.append(
            static_cast<const char*>(texels) + (((row * texture.width) + x) * texel_bytes),
            static_cast<std::size_t>(width * texel_bytes));
      }
    }
    if (copies.empty()) return;
    const Buffer buffer = make_buffer(staged.size(), vk::BufferUsageFlagBits::eTransferSrc);
    std::ranges::copy(staged, buffer.bytes);
    run([&](const vk::raii::CommandBuffer& commands) {
      commands.copyBufferToImage(*buffer.buffer, *texture.image, vk::ImageLayout::eGeneral, copies);
    });
  }

  [[nodiscard]] isoglyph::Bitmap download(const Texture& texture) const {
    const std::size_t size = std::size_t{4} * to_unsigned(texture.width * texture.height);
    const Buffer buffer = make_buffer(size, vk::BufferUsageFlagBits::eTransferDst);
    run([&](const vk::raii::CommandBuffer& commands) {
      commands.copyImageToBuffer(*texture.image, vk::ImageLayout::eGeneral, *buffer.buffer,
                                 copy_of({0, 0, texture.width, texture.height}, 0));
    });
    return {texture.width, texture.height, {buffer.bytes, buffer.bytes + size}};
  }

 private:
  static vk::BufferImageCopy copy_of(Rect rect, std::size_t offset) {
    return {offset,
            0,
            0,
            {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
            {rect.x, rect.y, 0},
            {to_unsigned(rect.width), to_unsigned(rect.height), 1}};
  }

  [[nodiscard]] vk::raii::DeviceMemory allocate(vk::MemoryRequirements needs,
                                                vk::MemoryPropertyFlags flags) const {
    const vk::PhysicalDeviceMemoryProperties all = physical_.getMemoryProperties();
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 ||
           (all.memoryTypes.at(type).propertyFlags & flags) != flags)
      ++type;
    return device.allocateMemory({needs.size, type});
  }

  vk::raii::Context context_;
  vk::raii::Instance instance_{context_, vk::InstanceCreateInfo()};
  vk::raii::PhysicalDevice physical_ = std::move(instance_.enumeratePhysicalDevices().at(0));

 public:
  vk::raii::Device device = nullptr;

 private:
  vk::raii::Queue queue_ = nullptr;
  vk::raii::CommandPool pool_ = nullptr;
};

/// The part of this example that is specific to isoglyph.
class TextRenderer {
 public:
  /// Every pipeline is made here, so no frame ever waits for a compiler.
  TextRenderer(const Gpu& gpu, vk::RenderPass render_pass, const std::string& shader_folder)
      : gpu_(&gpu) {
    constexpr vk::DescriptorType kSampled = vk::DescriptorType::eCombinedImageSampler;
    // The atlas, the table and the map.
    const std::array<vk::DescriptorSetLayoutBinding, 3> bindings{{{0, kSampled, 1, kBothStages},
                                                                  {1, kSampled, 1, kBothStages},
                                                                  {2, kSampled, 1, kBothStages}}};
    const vk::DescriptorPoolSize pool_size(kSampled, 3);
    const vk::PushConstantRange uniforms(kBothStages, 0, sizeof(BatchList::Pass::uniforms));
    set_layout_ = gpu.device.createDescriptorSetLayout({{}, bindings});
    layout_ = gpu.device.createPipelineLayout({{}, *set_layout_, uniforms});
    pool_ = gpu.device.createDescriptorPool(
        {vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, pool_size});
    set_ = std::move(gpu.device.allocateDescriptorSets({*pool_, *set_layout_}).front());
    // With the other address modes, lavapipe rounds what it has filtered to eight bits.
    for (const auto& [filter, mode] :
         {std::pair(vk::Filter::eLinear, vk::SamplerAddressMode::eMirroredRepeat),
          {vk::Filter::eNearest, vk::SamplerAddressMode::eClampToEdge},
          {vk::Filter::eLinear, vk::SamplerAddressMode::eClampToEdge}})
      samplers_.push_back(gpu.device.createSampler({{}, filter, filter, {}, mode, mode}));
    for (std::uint32_t shader = 0; shader < isoglyph::batch_shader_count(); ++shader)
      add_pipeline(render_pass, shader_folder + "/batch" + std::to_string(shader));
  }

  /// Sets the picture under the labels, for halos that read the map. The picture covers the
  /// viewport.
  void set_map(const isoglyph::Bitmap& map) {
    const Rect whole{0, 0, map.width, map.height};
    bind(2, map_ = gpu_->make_texture(kBytes, map.width, map.height));
    gpu_->upload(map_, map.pixels.data(), 4, {&whole, 1});
  }

  /// Call it outside a render pass.
  void upload(const BatchList& list) {
    const bool is_next = list.dirty_since == revision_ && atlas_.width > 0;
    revision_ = list.revision;
    const Rect atlas{0, 0, list.atlas_width, list.atlas_rows_used};
    const Rect table{0, 0, isoglyph::DrawList::kTableWidth,
                     static_cast<int>(list.table.size()) / isoglyph::DrawList::kTableWidth};
    if (atlas_.width == 0)
      bind(0, atlas_ = gpu_->make_texture(kBytes, list.atlas_width, list.atlas_height));
    // When the table grows, all of it is dirty.
    if (table.height > table_.height)
      bind(1,
           table_ = gpu_->make_texture(vk::Format::eR32G32B32A32Sfloat, table.width, table.height));
    gpu_->upload(atlas_, list.atlas, 4, is_next ? list.dirty_atlas : std::span(&atlas, 1));
    gpu_->upload(table_, list.table.data(), 16, is_next ? list.dirty_table : std::span(&table, 1));
    for (const BatchList::Pass& pass : list.passes) {
      if (pass.quad_count > indexed_quads_) make_indices(2 * pass.quad_count);
    }
  }

  void draw(const BatchList& list, const vk::raii::CommandBuffer& commands) const {
    for (const BatchList::Pass& pass : list.passes) {
      std::array<float, 32> uniforms = pass.uniforms;
      uniforms[26] = 1 / static_cast<float>(map_.width);
      uniforms[27] = 1 / static_cast<float>(map_.height);
      commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_.at(pass.shader));
      commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *set_, {});
      commands.bindIndexBuffer(*indices_.buffer, 0, vk::IndexType::eUint32);
      commands.pushConstants<float>(*layout_, kBothStages, 0, uniforms);
      commands.drawIndexed(6 * pass.quad_count, 1, 0, 0, 0);
      std::cout << "shader " << pass.shader << '\n';
    }
  }

 private:
  [[nodiscard]] vk::raii::ShaderModule load_shader(const std::string& path) const {
    std::vector<std::uint32_t> words(std::filesystem::file_size(path) / 4);
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()),
              static_cast<std::streamsize>(4 * words.size()));
    return gpu_->device.createShaderModule({{}, words});
  }

  void add_pipeline(vk::RenderPass render_pass, const std::string& stem) {
    const vk::raii::ShaderModule vertex = load_shader(stem + ".vert.spv");
    const vk::raii::ShaderModule fragment = load_shader(stem + ".frag.spv");
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
         {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}}};
    const vk::PipelineVertexInputStateCreateInfo no_vertex_buffers;
    const vk::PipelineInputAssemblyStateCreateInfo triangles({},
                                                             vk::PrimitiveTopology::eTriangleList);
    const vk::PipelineViewportStateCreateInfo viewport({}, 1, nullptr, 1, nullptr);
    const auto no_culling = vk::PipelineRasterizationStateCreateInfo().setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo one_sample;
    constexpr vk::BlendFactor kOne = vk::BlendFactor::eOne;
    constexpr vk::BlendFactor kRest = vk::BlendFactor::eOneMinusSrcAlpha;
    const vk::PipelineColorBlendAttachmentState premultiplied(VK_TRUE, kOne, kRest, {}, kOne, kRest,
                                                              {}, ~vk::ColorComponentFlags());
    const vk::PipelineColorBlendStateCreateInfo blending({}, VK_FALSE, {}, premultiplied);
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic({}, changing);
    pipelines_.push_back(gpu_->device.createGraphicsPipeline(nullptr, {{},
                                                                       stages,
                                                                       &no_vertex_buffers,
                                                                       &triangles,
                                                                       nullptr,
                                                                       &viewport,
                                                                       &no_culling,
                                                                       &one_sample,
                                                                       nullptr,
                                                                       &blending,
                                                                       &dynamic,
                                                                       *layout_,
                                                                       render_pass}));
  }

  void bind(std::uint32_t binding, const Texture& texture) const {
    const vk::DescriptorImageInfo image(*samplers_.at(binding), *texture.view,
                                        vk::ImageLayout::eGeneral);
    gpu_->device.updateDescriptorSets(
        vk::WriteDescriptorSet(*set_, binding, 0, vk::DescriptorType::eCombinedImageSampler, image),
        {});
  }

  void make_indices(std::uint32_t quads) {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 4 * quads; i += 4)
      indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
    indices_ = gpu_->make_buffer(4 * indices.size(), vk::BufferUsageFlagBits::eIndexBuffer);
    std::memcpy(indices_.bytes, indices.data(), 4 * indices.size());
    indexed_quads_ = quads;
  }

  const Gpu* gpu_;
  vk::raii::DescriptorSetLayout set_layout_ = nullptr;
  vk::raii::PipelineLayout layout_ = nullptr;
  vk::raii::DescriptorPool pool_ = nullptr;
  vk::raii::DescriptorSet set_ = nullptr;
  std::vector<vk::raii::Sampler> samplers_;
  std::vector<vk::raii::Pipeline> pipelines_;
  Texture atlas_, table_, map_;
  Buffer indices_;
  std::uint32_t indexed_quads_ = 0;
  std::uint64_t revision_ = 0;
};

void run(const std::vector<std::string>& arguments) {
  const isoglyph::Scene scene = isoglyph::load_scene(arguments[2]);
  isoglyph::Bitmap background = isoglyph::render({{}, scene.width, scene.height, scene.background});
  const int width = background.width;
  const int height = background.height;

  const Gpu gpu;
  const Texture target = gpu.make_texture(kBytes, width, height,
                                          vk::ImageUsageFlagBits::eColorAttachment |
                                              vk::ImageUsageFlagBits::eTransferSrc |
                                              vk::ImageUsageFlagBits::eTransferDst);
  const vk::AttachmentDescription attachment(
      {}, kBytes, vk::SampleCountFlagBits::e1, vk::AttachmentLoadOp::eLoad,
      vk::AttachmentStoreOp::eStore, {}, {}, vk::ImageLayout::eGeneral, vk::ImageLayout::eGeneral);
  const vk::AttachmentReference reference(0, vk::ImageLayout::eGeneral);
  const vk::SubpassDescription subpass({}, vk::PipelineBindPoint::eGraphics, {}, reference);
  const vk::raii::RenderPass render_pass = gpu.device.createRenderPass({{}, attachment, subpass});
  const vk::Rect2D area({0, 0}, {to_unsigned(width), to_unsigned(height)});
  const vk::raii::Framebuffer framebuffer = gpu.device.createFramebuffer(
      {{}, *render_pass, *target.view, area.extent.width, area.extent.height, 1});
  TextRenderer renderer(gpu, *render_pass, arguments[1]);
  renderer.set_map(background);

  // In Vulkan, y = -1 is the top.
  const isoglyph::BatchFrame frame{
      .camera = isoglyph::pixel_camera(static_cast<float>(width), static_cast<float>(height), true),
      .order =
          arguments.size() > 5 ? isoglyph::DrawOrder::painter : isoglyph::DrawOrder::effects_first,
      .budget_seconds = INFINITY};
  const auto draw_frame = [&](const BatchList& list) {
    const Rect whole{0, 0, width, height};
    gpu.upload(target, background.pixels.data(), 4, {&whole, 1});
    renderer.upload(list);
    gpu.run([&](const vk::raii::CommandBuffer& commands) {
      commands.beginRenderPass({*render_pass, *framebuffer, area}, vk::SubpassContents::eInline);
      commands.setViewport(0, vk::Viewport(0, 0, frame.camera.width, frame.camera.height, 0, 1));
      commands.setScissor(0, area);
      renderer.draw(list, commands);
      commands.endRenderPass();
    });
  };

  isoglyph::LabelBatch batch;
  std::vector<isoglyph::LabelId> labels;
  labels.reserve(scene.labels.size());
  for (const isoglyph::Label& label : scene.labels) labels.push_back(batch.add(label));
  draw_frame(batch.update(frame));

  // The first label gets new letters and turns. Those after the second fade in.
  batch.set_text(labels.at(0), scene.labels[0].text + " 2");
  batch.set_transform(labels[0], {.position = {10, 0, 0}, .rotation = 4});
  for (std::size_t i = 2; i < labels.size(); ++i) {
    batch.set_animations(labels[i], std::array{isoglyph::LetterAnimation::wave(),
                                               isoglyph::LetterAnimation::fade()});
    batch.set_reveal(labels[i], 6);
  }
  const BatchList& list = batch.update(frame);
  draw_frame(list);
  isoglyph::save_png(gpu.download(target), arguments[3]);
  isoglyph::CpuRenderer().draw(list, {background.pixels.data(), width, height});
  isoglyph::save_png(background, arguments[4]);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 5)
    throw isoglyph::Error("usage: vulkan SPIRV_FOLDER SCENE.json VULKAN.png CPU.png [painter]");
  run({argv, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
