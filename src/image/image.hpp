#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace isoglyph {

/// A window on pixels that someone else owns. Channels are interleaved.
template <class T>
struct ImageView {
  T* first_row = nullptr;
  int width = 0;
  int height = 0;
  int channels = 1;
  std::ptrdiff_t stride = 0;  ///< In elements; negative flips y.

  [[nodiscard]] std::size_t row_size() const {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(channels);
  }
  [[nodiscard]] T* pixel(int x, int y) const {
    return first_row + (y * stride) + (std::ptrdiff_t{x} * channels);
  }
  [[nodiscard]] std::span<T> row(int y) const { return {pixel(0, y), row_size()}; }
  [[nodiscard]] ImageView window(int x, int y, int new_width, int new_height) const {
    return {pixel(x, y), new_width, new_height, channels, stride};
  }
  [[nodiscard]] ImageView flipped() const {
    return {pixel(0, height - 1), width, height, channels, -stride};
  }
  operator ImageView<const T>() const  // NOLINT(*-explicit-*): as T* converts to const T*.
    requires(!std::is_const_v<T>)
  {
    return {first_row, width, height, channels, stride};
  }
};

/// Memory that `std::free` releases. Throws `std::bad_alloc` if there is too little.
void* allocate_zeros(std::size_t bytes);

/// Pixels that start out as zeros. Like a field, an image has its bottom row first.
template <class T>
class Image {
 public:
  Image(int width, int height, int channels)
      : view_{nullptr, width, height, channels, std::ptrdiff_t{width} * channels} {
    const std::uint64_t count = std::uint64_t{view_.row_size()} * static_cast<unsigned>(height);
    if (count >= PTRDIFF_MAX / sizeof(T)) throw std::bad_alloc();
    pixels_.reset(
        static_cast<T*>(allocate_zeros((static_cast<std::size_t>(count) + 1) * sizeof(T))));
    view_.first_row = pixels_.get();
  }

  [[nodiscard]] ImageView<T> view() { return view_; }
  [[nodiscard]] ImageView<const T> view() const { return view_; }

 private:
  struct Free {
    void operator()(T* pixels) const { std::free(pixels); }  // NOLINT(*-no-malloc)
  };
  ImageView<T> view_;
  std::unique_ptr<T, Free> pixels_;
};

}  // namespace isoglyph
