# A user's project, for tests/package.sh, which copies one of the two hello programs beside it.
cmake_minimum_required(VERSION 3.22)
project(hello LANGUAGES ${LANGUAGE})

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(isoglyph GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(isoglyph)
else()
  find_package(isoglyph 0.1 REQUIRED)
endif()

add_executable(hello ${SOURCE})
target_link_libraries(hello PRIVATE isoglyph::isoglyph)
