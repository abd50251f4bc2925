# The target batch_shaders writes a LabelBatch's shaders in every language to the build's batch-shaders/.
add_executable(write_shaders EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/write_shaders.cpp)
target_link_libraries(write_shaders PRIVATE isoglyph::isoglyph)
isoglyph_options(write_shaders)
set(batch_shaders_folder ${PROJECT_BINARY_DIR}/batch-shaders)
add_custom_command(OUTPUT batch-shaders.stamp VERBATIM
  DEPENDS write_shaders isoglyph_library ${CMAKE_CURRENT_LIST_DIR}/compile_shaders.cmake
  COMMAND write_shaders ${batch_shaders_folder}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${batch_shaders_folder} -P ${CMAKE_CURRENT_LIST_DIR}/compile_shaders.cmake
  COMMAND ${CMAKE_COMMAND} -E touch batch-shaders.stamp)
add_custom_target(batch_shaders DEPENDS batch-shaders.stamp)
