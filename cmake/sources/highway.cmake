# Choosing an instruction set at run time, and aligned memory. The rest that we use is in headers.
_isoglyph_library(SMALL HEADERS ${tree} SOURCES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
target_compile_definitions(${target} PUBLIC HWY_STATIC_DEFINE)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows, GCC keeps AVX vectors on a stack that is aligned to only 16 bytes.
  target_compile_options(${target} PUBLIC -Wa,-muse-unaligned-vector-move)
endif()
_isoglyph_licence(LICENSE-BSD3)
