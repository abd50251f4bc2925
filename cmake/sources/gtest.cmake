_isoglyph_library(UNSHIPPED HEADERS ${tree}/googletest/include ${tree}/googlemock/include
  SOURCES googletest/src/gtest-all.cc googletest/src/gtest_main.cc googlemock/src/gmock-all.cc)
target_include_directories(${target} PRIVATE ${tree}/googletest ${tree}/googlemock)
# Optimising the library takes longer than it saves. In strict ISO mode Emscripten hides fileno.
target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
set_target_properties(${target} PROPERTIES CXX_EXTENSIONS ON)
find_package(Threads REQUIRED)
target_link_libraries(${target} PRIVATE Threads::Threads)
