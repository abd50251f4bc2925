include(CMakePackageConfigHelpers)

install(TARGETS isoglyph)
if(TARGET isoglyph-studio)
  install(TARGETS isoglyph-studio DESTINATION ${CMAKE_INSTALL_LIBEXECDIR})
endif()
install(TARGETS isoglyph_library EXPORT isoglyph INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/isoglyph)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/styles TYPE DOC
        PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/integrations/godot/addons DESTINATION ${CMAKE_INSTALL_DOCDIR}/integrations/godot)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

# The library's dependencies are all private, so the list of its targets is the whole package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/isoglyph)
install(EXPORT isoglyph NAMESPACE isoglyph:: FILE isoglyph-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(isoglyph-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/isoglyph-config-version.cmake DESTINATION ${package_folder})

# From its own folder, so that it holds wherever the files are unpacked.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(isoglyph.pc.in isoglyph.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/isoglyph.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES completion/isoglyph.bash RENAME isoglyph DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion/isoglyph.zsh RENAME _isoglyph DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES completion/isoglyph.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  install(CODE "set(program [[$<TARGET_FILE:isoglyph>]])
                set(version ${PROJECT_VERSION})
                set(page [[${CMAKE_CURRENT_BINARY_DIR}/isoglyph.1]])")
  install(SCRIPT man_page.cmake)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/isoglyph.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The isoglyph project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Bakes fonts to SDF, MSDF and MTSDF atlases, lays out any script, and draws and\nplaces labels. It has the program, and the library with its headers.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # These are opened only when they are used, so no link shows them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, libegl1, libopengl0, xdg-utils")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS fonts-ebgaramond)
  include(CPack)
endif()
