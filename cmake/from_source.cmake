# Builds libraries from source trees for dependencies.cmake. Each has a recipe in sources/.

# Runs the library's recipe, if the library has a source tree. A recipe is given:
#   name        The library's name.
#   tree        Its source tree.
#   generated   A folder for the files that the recipe writes.
#   target      The name of the target that _isoglyph_library makes.
function(_isoglyph_build name)
  string(TOUPPER ISOGLYPH_${name}_SOURCE variable)
  if(${variable})
    set(tree ${${variable}})
    if(NOT IS_DIRECTORY "${tree}")
      message(FATAL_ERROR "${variable} is ${tree}, which is not a folder.")
    endif()
  elseif(ISOGLYPH_SOURCES AND IS_DIRECTORY "${ISOGLYPH_SOURCES}/${name}")
    set(tree ${ISOGLYPH_SOURCES}/${name})
  else()
    return()
  endif()
  cmake_path(ABSOLUTE_PATH tree BASE_DIRECTORY ${CMAKE_SOURCE_DIR} NORMALIZE)
  message(STATUS "Using the source of ${name} in ${tree}")
  set(generated ${PROJECT_BINARY_DIR}/dependencies/${name})
  set(target isoglyph_${name})
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sources/${name}.cmake)
endfunction()

# Records a licence file of the tree. Its copy has the library's name, so that all fit in one folder.
function(_isoglyph_licence file)
  cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE stem)
  string(REPLACE / - stem ${stem})
  set(copy ${PROJECT_BINARY_DIR}/dependencies/licences/${name}-${stem}.txt)
  configure_file(${tree}/${file} ${copy} COPYONLY)
  set_property(GLOBAL APPEND PROPERTY ISOGLYPH_DEPENDENCY_LICENCES ${copy})
endfunction()

# Writes an edited copy of a file of the tree in `generated`. The other arguments are pairs of a
# regular expression and its replacement. The tree is never changed, so builds can share it.
function(_isoglyph_edit file copy)
  file(READ ${tree}/${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tree}/${file})
  math(EXPR last "${ARGC} - 2")
  foreach(pattern RANGE 2 ${last} 2)
    math(EXPR replacement "${pattern} + 1")
    string(REGEX REPLACE "${ARGV${pattern}}" "${ARGV${replacement}}" text "${text}")
  endforeach()
  file(CONFIGURE OUTPUT ${generated}/${copy} CONTENT "@text@" @ONLY)
endfunction()

# Compresses a table that few programs read. `numbers` is the text between the braces of its C array.
# Writes ${generated}/TABLE.cc, which defines two names for C:
#   isoglyph_TABLE             The table, which is empty at first.
#   isoglyph_unpack_TABLE()    Fills the table at the first call, on any thread, and returns the table.
function(_isoglyph_compress_table table numbers)
  string(REGEX MATCHALL "[0-9]+" bytes "${numbers}")
  list(LENGTH bytes size)
  # CMake cannot write a zero, and changes line ends on Windows. A 1 marks a byte that is raised by 100.
  list(TRANSFORM bytes REPLACE "^([01])$" "1;10\\1")
  list(TRANSFORM bytes REPLACE "^10$" "1;110")
  list(LENGTH bytes escaped_size)
  string(ASCII ${bytes} escaped)
  set(path ${generated}/${table})
  file(WRITE ${path} "${escaped}")
  file(ARCHIVE_CREATE OUTPUT ${path}.gz PATHS ${path} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  file(READ ${path}.gz gzip HEX)
  # Without the time in gzip's header, every build gives the same bytes.
  string(SUBSTRING ${gzip} 0 8 before_time)
  string(SUBSTRING ${gzip} 16 -1 after_time)
  string(REGEX REPLACE ".." "0x\\0," gzip ${before_time}00000000${after_time})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sources/compressed_table.cc.in ${path}.cc @ONLY)
endfunction()

# Makes the static library `target`, and its alias isoglyph_dep::NAME.
#   SOURCES       Relative to the tree, or absolute. Wildcards are allowed.
#   HEADERS       The include folders, for the library and its users.
#   DEFINITIONS   For the library alone.
#   SMALL         Optimise for size, in any build that is optimised.
#   NO_UNWIND     No exception can pass through it: the library throws none, nor do the callbacks that we give it.
#   UNSHIPPED     Leave it out of ISOGLYPH_BUILT_DEPENDENCIES.
function(_isoglyph_library)
  cmake_parse_arguments(PARSE_ARGV 0 arg "SMALL;NO_UNWIND;UNSHIPPED" "" "SOURCES;HEADERS;DEFINITIONS")
  add_library(${target} STATIC EXCLUDE_FROM_ALL)
  add_library(isoglyph_dep::${name} ALIAS ${target})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${tree})
    if(source MATCHES "[*]")
      file(GLOB source ${source})
    endif()
    target_sources(${target} PRIVATE ${source})
  endforeach()
  foreach(folder IN LISTS arg_HEADERS)
    # Not SYSTEM for the library itself: its own headers must come before any that are installed.
    target_include_directories(${target} PRIVATE ${folder})
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${folder}>)
  endforeach()
  target_compile_definitions(${target} PRIVATE ${arg_DEFINITIONS})
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON CXX_STANDARD 20 CXX_SCAN_FOR_MODULES OFF UNITY_BUILD OFF
    EXPORT_COMPILE_COMMANDS OFF ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/dependencies)

  # With a section for each function, the linker can drop the functions that nothing calls.
  if(MSVC)
    target_compile_options(${target} PRIVATE /w /Gy /Gw /utf-8 /bigobj)
    set(level $<IF:$<BOOL:${arg_SMALL}>,/O1,/O2>)
  else()
    target_compile_options(${target} PRIVATE -w -ffunction-sections -fdata-sections)
    set(level $<IF:$<BOOL:${arg_SMALL}>,-Os,-O2>)
  endif()
  if(NOT ISOGLYPH_NPM)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:${level}>)
  endif()
  # Unwind tables are a tenth of such a library. Debuggers and profilers read them too, so only a release
  # of the engine alone drops them. Windows and Apple's systems require them.
  if(arg_NO_UNWIND AND NOT ISOGLYPH_HOST AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-fno-asynchronous-unwind-tables -fno-unwind-tables>)
  endif()

  if(NOT arg_UNSHIPPED)
    # A recipe requires other libraries first, and a linker wants those last.
    get_property(earlier GLOBAL PROPERTY ISOGLYPH_BUILT_DEPENDENCIES)
    set_property(GLOBAL PROPERTY ISOGLYPH_BUILT_DEPENDENCIES ${target} ${earlier})
  endif()
endfunction()
