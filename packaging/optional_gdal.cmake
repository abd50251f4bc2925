# CPack reads this as it makes the .deb. It would make a dependency of every library that any file
# links, so it is given a dpkg-shlibdeps that skips the module for GDAL.
set(SHLIBDEPS_EXECUTABLE ${CMAKE_CURRENT_LIST_DIR}/shlibdeps_without_gdal.sh)
