# libjpeg-turbo 2.1's TurboJPEG API in plain C. Its SIMD code would need an assembler.
file(STRINGS ${tree}/CMakeLists.txt VERSION REGEX "^set\\(VERSION [0-9.]+\\)")
if(NOT VERSION MATCHES "2\\.1\\.([0-9]+)")
  message(FATAL_ERROR "${tree} is not libjpeg-turbo 2.1. Build another version by itself, and add its"
                      " prefix to CMAKE_PREFIX_PATH.")
endif()

# The values that its header templates ask for.
set(VERSION ${CMAKE_MATCH_0})
math(EXPR LIBJPEG_TURBO_VERSION_NUMBER "2001000 + ${CMAKE_MATCH_1}")
set(JPEG_LIB_VERSION 62)
set(BITS_IN_JSAMPLE 8)
set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(D_ARITH_CODING_SUPPORTED ON)
set(MEM_SRCDST_SUPPORTED ON)
foreach(unused IN ITEMS C_ARITH_CODING_SUPPORTED HAVE_BUILTIN_CTZL HAVE_INTRIN_H WITH_SIMD)
  set(${unused} OFF)
endforeach()
if(MSVC)
  set(INLINE __inline)
  set(THREAD_LOCAL "__declspec(thread)")
else()
  set(INLINE __inline__)
  set(THREAD_LOCAL __thread)
endif()
foreach(header IN ITEMS jconfig.h jconfigint.h jversion.h)
  configure_file(${tree}/${header}.in ${generated}/private/${header})
endforeach()
# The tree's folder has many other headers, with common names.
configure_file(${tree}/turbojpeg.h ${generated}/turbojpeg.h COPYONLY)

set(sources
  jaricom jcapimin jcapistd jccoefct jccolor jcdctmgr jchuff jcinit jcmainct jcmarker jcmaster jcomapi
  jcparam jcphuff jcprepct jcsample jctrans jdapimin jdapistd jdarith jdatadst-tj jdatasrc-tj jdcoefct
  jdcolor jddctmgr jdhuff jdinput jdmainct jdmarker jdmaster jdmerge jdphuff jdpostct jdsample jdtrans
  jerror jfdctflt jfdctfst jfdctint jidctflt jidctfst jidctint jidctred jmemmgr jmemnobs jquant1 jquant2
  jsimd_none jutils rdbmp rdppm transupp turbojpeg wrbmp wrppm)
list(TRANSFORM sources APPEND .c)
_isoglyph_library(SOURCES ${sources} HEADERS ${generated} DEFINITIONS BMP_SUPPORTED PPM_SUPPORTED NO_GETENV NO_PUTENV)
target_include_directories(${target} PRIVATE ${generated}/private ${tree})
_isoglyph_licence(LICENSE.md)
_isoglyph_licence(README.ijg)
