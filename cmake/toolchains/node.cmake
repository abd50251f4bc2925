# Builds WebAssembly as wasm.cmake does, but with threads, for the program that runs under Node.js.
include(${CMAKE_CURRENT_LIST_DIR}/wasm.cmake)
string(APPEND CMAKE_C_FLAGS_INIT " -pthread")
string(APPEND CMAKE_CXX_FLAGS_INIT " -pthread")
# A trial link would build system libraries in forms that the program does not use, for minutes.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
