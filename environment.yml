# Builds isoglyph and its tests on conda-forge's libraries; see docs/installing.md.
name: isoglyph
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - esbuild
  - cpp-httplib
  - epoxy
  - fast_float
  - fmt
  - fontconfig
  - freetype
  - harfbuzz
  - icu
  - isa-l
  - lcms2
  - libhwy
  - libjpeg-turbo
  - libpng
  - libtiff
  - libwebp-base
  - nlohmann_json
  - pugixml
  - tbb-devel
  - utfcpp
  - zlib
  - zstd
  - libegl-devel
  - libgl-devel
  - xorg-xorgproto
  # For the tests.
  - cairo
  - glfw
  - gmock
  - gtest
  - rapidcheck
