# cmake -DFOLDER=DIR -P compile_shaders.cmake
# Compiles the Vulkan GLSL that write_shaders left in DIR to SPIR-V, and translates that to HLSL and MSL.
foreach(tool IN ITEMS glslangValidator spirv-val spirv-cross)
  find_program(${tool} ${tool})
  if(NOT ${tool})
    message(FATAL_ERROR "${tool} is not installed. It comes with the Vulkan SDK, or run scripts/shaders.")
  endif()
endforeach()

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${FOLDER} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\n${log}")
  endif()
endfunction()

file(MAKE_DIRECTORY ${FOLDER}/spirv ${FOLDER}/hlsl ${FOLDER}/msl)
file(GLOB names RELATIVE ${FOLDER}/glsl-vulkan ${FOLDER}/glsl-vulkan/*)
foreach(name IN LISTS names)
  run(${glslangValidator} --target-env vulkan1.0 glsl-vulkan/${name} -o spirv/${name}.spv)
  run(${spirv-val} --target-env vulkan1.0 spirv/${name}.spv)
  run(${spirv-cross} spirv/${name}.spv --hlsl --shader-model 50 --output hlsl/${name}.hlsl)
  run(${spirv-cross} spirv/${name}.spv --msl --msl-version 20000 --msl-decoration-binding --output msl/${name}.metal)
endforeach()
