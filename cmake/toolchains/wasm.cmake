# Builds WebAssembly with SIMD and exceptions, and without threads. Tests run under Node.js.
if(NOT EMSCRIPTEN_ROOT_PATH)
  execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../../scripts/get-emscripten OUTPUT_VARIABLE folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(EMSCRIPTEN_ROOT_PATH ${folder} CACHE PATH "The folder that has emcc")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EMSCRIPTEN_ROOT_PATH)
set(CMAKE_CROSSCOMPILING_EMULATOR node)
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include(${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake)

# C needs the exception flags too: libpng's longjmp is built on WebAssembly's exceptions.
set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
# Emscripten's defaults are a fixed heap of 16 MB and a stack of 64 kB.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB")
# The binaryen that get-emscripten installs is older than Emscripten expects, but works.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wno-version-check")
