#!/usr/bin/env bash
# Runs dpkg-shlibdeps on all of its arguments but the module that links GDAL, which is optional.
arguments=()
for argument in "$@"; do
  [[ $argument == */isoglyph-gdal-*.so ]] || arguments+=("$argument")
done
exec dpkg-shlibdeps "${arguments[@]}"
