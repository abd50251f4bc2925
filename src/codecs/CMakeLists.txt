# WebP, TIFF and colour profiles. Their libraries would slow the start of every command, so a module links them.

if(ISOGLYPH_WITH_CODECS)
  isoglyph_require(lcms tiff webp webpdemux OPTIONAL)
endif()
foreach(name IN ITEMS lcms tiff webp webpdemux)
  if(NOT ISOGLYPH_WITH_CODECS)
    return()
  elseif(NOT TARGET isoglyph_dep::${name})
    message(STATUS "Without Little CMS, libtiff 4.5 and libwebp (in Debian, liblcms2-dev, libtiff-dev and libwebp-dev),"
                   " no WebP is read, and no colour profile is applied.")
    return()
  endif()
endforeach()

isoglyph_module(codecs NEEDS fmt lcms tiff webp webpdemux
                SOURCES color_profiles.cpp module.cpp tiff.cpp webp.cpp ../base/error.cpp)
