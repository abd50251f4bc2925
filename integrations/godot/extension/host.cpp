// The fonts and images that the scripts hand over, and what the engine asks of Godot.

#include <mutex>

#include "binding.hpp"

namespace isoglyph::godot {
namespace {

/// For Thai, Lao, Khmer and Burmese, from the dictionaries of Godot's TextServer.
std::size_t find_word_breaks(const char* text, std::size_t size, const char* language,
                             std::size_t* offsets, void* /*user*/) noexcept {
  try {
    const std::string_view run(text, size);
    const Variant run_argument(run);
    const Variant language_argument{std::string_view(language)};
    const Variant words = Variant::singleton("TextServerManager")
                              .call("get_primary_interface")
                              .call("string_get_word_breaks", {&run_argument, &language_argument});
    const std::vector<std::size_t> starts = character_starts_of(run);
    // Each word has its first character, and the character after its last.
    const std::span<const std::int32_t> ends = words.integers();
    std::size_t count = 0;
    for (std::size_t i = 2; i < ends.size() && count < size; i += 2)
      offsets[count++] = starts.at(static_cast<std::size_t>(ends[i]));
    return count;
  } catch (const std::exception&) {
    return 0;
  }
}

using HostOwner = std::unique_ptr<isoglyph_host, decltype(&isoglyph_host_destroy)>;

HostOwner& host_owner() {
  static HostOwner host(nullptr, isoglyph_host_destroy);
  return host;
}

/// Takes a name and a PackedByteArray. Nothing is copied unless the script changes the array later.
Variant add_resource(Binding& /*binding*/, Arguments arguments) {
  const std::string name = arguments[0]->text();
  // Variants share one packed array, which a script can change in place. A duplicate is only ours.
  auto owner = std::make_unique<Variant>(arguments[1]->call("duplicate"));
  const std::span<const std::uint8_t> bytes = owner->bytes();
  const isoglyph_bytes resource{bytes.data(), bytes.size(),
                                [](void* array) { delete static_cast<Variant*>(array); },
                                owner.release()};
  isoglyph_host_add(shared_host(), name.c_str(), &resource);
  return {};
}

Variant remove_resource(Binding& /*binding*/, Arguments arguments) {
  isoglyph_host_remove(shared_host(), arguments[0]->text().c_str());
  return {};
}

constexpr std::array kHostMethods{Method{"add_resource", 2, add_resource},
                                  Method{"remove_resource", 1, remove_resource}};

}  // namespace

std::span<const Method> host_methods() { return kHostMethods; }

isoglyph_host* shared_host() {
  // A scene with a batch in it may be instantiated on any thread.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!host_owner()) {
    const isoglyph_host_options options{.struct_size = sizeof options,
                                        .word_breaks = find_word_breaks};
    host_owner().reset(isoglyph_host_create(&options));
  }
  return host_owner().get();
}

void close_shared_host() { host_owner().reset(); }

}  // namespace isoglyph::godot
