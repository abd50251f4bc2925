# OpenGL, with WGL on Windows. On Linux and the BSDs it has EGL and GLX if their headers are installed.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(apis gl)
if(WIN32)
  list(APPEND apis wgl)
elseif(NOT APPLE)
  include(CheckIncludeFile)
  check_include_file(EGL/eglplatform.h ISOGLYPH_EPOXY_EGL)
  check_include_file(X11/Xlib.h ISOGLYPH_EPOXY_GLX)
  if(ISOGLYPH_EPOXY_EGL)
    list(APPEND apis egl)
  endif()
  if(ISOGLYPH_EPOXY_GLX)
    list(APPEND apis glx)
  endif()
endif()

# On Windows, epoxy gives each thread a table of functions, which its DllMain allocates. A static
# library has no DllMain, so all threads share one set of pointers, as they do on other systems.
# The WGL code keeps its unused table, because it does not compile without one.
_isoglyph_edit(src/dispatch_common.h src/dispatch_common.h "USING_DISPATCH_TABLE 1" "USING_DISPATCH_TABLE IS_WGL")
set_source_files_properties(${generated}/src/dispatch_wgl.c ${generated}/src/wgl_generated_dispatch.c
                            PROPERTIES COMPILE_DEFINITIONS IS_WGL=1)
_isoglyph_edit(src/dispatch_wgl.c src/dispatch_wgl.c
  "BOOL WINAPI\nDllMain.*return TRUE;\n}" "" "w?gl_(init|switch_to)_dispatch_table\\(\\);" "")
foreach(file IN ITEMS src/dispatch_common.c src/dispatch_egl.c src/dispatch_glx.c)
  configure_file(${tree}/${file} ${generated}/${file} COPYONLY)
endforeach()
_isoglyph_edit(include/epoxy/common.h include/epoxy/common.h "__declspec\\(dllimport\\) " "")
file(CONFIGURE OUTPUT ${generated}/src/config.h CONTENT "")

set(sources ${generated}/src/dispatch_common.c)
foreach(api IN LISTS apis)
  configure_file(${tree}/include/epoxy/${api}.h ${generated}/include/epoxy/${api}.h COPYONLY)
  set(outputs ${generated}/src/${api}_generated_dispatch.c ${generated}/include/epoxy/${api}_generated.h)
  add_custom_command(OUTPUT ${outputs} DEPENDS ${tree}/src/gen_dispatch.py ${tree}/registry/${api}.xml VERBATIM
    COMMAND ${Python3_EXECUTABLE} ${tree}/src/gen_dispatch.py --srcdir ${generated}/src
            --includedir ${generated}/include/epoxy ${tree}/registry/${api}.xml)
  list(APPEND sources ${outputs})
  if(NOT api STREQUAL "gl")
    list(APPEND sources ${generated}/src/dispatch_${api}.c)
  endif()
endforeach()

_isoglyph_library(SMALL SOURCES ${sources} HEADERS ${generated}/include
  DEFINITIONS ENABLE_EGL=$<BOOL:${ISOGLYPH_EPOXY_EGL}> ENABLE_GLX=$<BOOL:${ISOGLYPH_EPOXY_GLX}>)
target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
_isoglyph_licence(COPYING)
