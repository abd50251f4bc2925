#include <algorithm>

#include "api/c_handles.hpp"

using namespace isoglyph;

namespace {

Bytes to_bytes(const isoglyph_bytes& bytes) {
  const auto release = [bytes](const void*) {
    if (bytes.release != nullptr) bytes.release(bytes.user);
  };
  return {bytes.data, bytes.size, std::shared_ptr<const void>(bytes.data, release)};
}

void run_task(void* task) {
  const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(task));
  (*owned)();
}

HostOptions to_options(const isoglyph_host_options& c) {
  HostOptions options{.use_system = c.no_system == 0};
  if (c.read_resource != nullptr) {
    options.read_resource = [c](const std::string& name) -> std::optional<Bytes> {
      isoglyph_bytes bytes{};
      const int found = c.read_resource(name.c_str(), &bytes, c.user);
      if (found < 0) fail(ErrorCode::io_error, "the host cannot read the resource {}", name);
      if (found == 0) return std::nullopt;
      return to_bytes(bytes);
    };
  }
  if (c.fallback_font != nullptr) {
    options.fallback_font = [c](const FallbackRequest& request) {
      const std::vector<std::uint32_t> characters(request.characters.begin(),
                                                  request.characters.end());
      const std::string language(request.language);
      const char* name = c.fallback_font(characters.data(), characters.size(), language.c_str(),
                                         request.weight, request.italic ? 1 : 0, c.user);
      return std::string(name != nullptr ? name : "");
    };
  }
  options.executor.threads = c.threads;
  if (c.submit != nullptr) {
    options.executor.submit = [c](std::function<void()> task) {
      c.submit(run_task, new std::function<void()>(std::move(task)), c.user);
    };
  }
  if (c.word_breaks != nullptr) {
    options.word_breaks = [c](std::string_view text, std::string_view language) {
      std::vector<std::size_t> offsets(text.size());
      const std::size_t count =
          c.word_breaks(std::string(text).c_str(), text.size(), std::string(language).c_str(),
                        offsets.data(), c.user);
      offsets.resize(std::min(count, offsets.size()));
      return offsets;
    };
  }
  return options;
}

int status_of(const auto& work) noexcept {
  try {
    work();
    return 0;
  } catch (const std::exception&) {
    return -1;
  }
}

}  // namespace

isoglyph_host* isoglyph_host_create(const isoglyph_host_options* options) {
  try {
    return new isoglyph_host{Host(options != nullptr ? to_options(*options) : HostOptions())};
  } catch (const std::exception&) {
    return nullptr;
  }
}

void isoglyph_host_destroy(isoglyph_host* host) { delete host; }

int isoglyph_host_add(isoglyph_host* host, const char* name, const isoglyph_bytes* bytes) {
  return status_of([&] {
    // First, so that the bytes are released even if the call fails.
    Bytes owned = to_bytes(*given(bytes));
    given(host)->host.add(given(name), std::move(owned));
  });
}

int isoglyph_host_remove(isoglyph_host* host, const char* name) {
  return status_of([&] { given(host)->host.remove(given(name)); });
}
