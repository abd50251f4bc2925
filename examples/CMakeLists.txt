find_package(glfw3 REQUIRED)

add_executable(hello hello.cpp)
add_executable(hello_c hello.c)
add_executable(window window.cpp)
foreach(example IN ITEMS hello hello_c window)
  target_link_libraries(${example} PRIVATE isoglyph::isoglyph)
endforeach()
target_link_libraries(window PRIVATE glfw PkgConfig::epoxy)
