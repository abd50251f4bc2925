# Installs the manual from the checkout `source` to `destination`, which may be relative to the prefix.
# Each file or folder that a page links to is installed too, at the same relative path as in the
# checkout. The links therefore work unchanged, and a new link needs no change here.
cmake_policy(VERSION 3.22)

# What tools leave among the sources.
set(built_names "^(node_modules|dist|bin|obj|native|baked|__pycache__|\\.godot|.*\\.tgz)$")

# Sets `result` to the paths, relative to `source`, of the files and folders that `page` links to.
function(links_of page result)
  file(READ "${source}/${page}" text)
  # CMake does not split a list whose items have square brackets.
  string(REPLACE "](" "<link>" text "${text}")
  string(REGEX MATCHALL "<link>[-A-Za-z0-9_./]+[)#]" links "${text}")
  cmake_path(GET page PARENT_PATH folder)
  set(paths "")
  foreach(link IN LISTS links)
    string(REGEX REPLACE "^<link>|/?[)#]$" "" link "${link}")
    cmake_path(APPEND folder "${link}" OUTPUT_VARIABLE path)
    cmake_path(NORMAL_PATH path)
    # Code such as `handlers[i](event)` looks like a link, but names nothing in the checkout.
    if(EXISTS "${source}/${path}" AND NOT path MATCHES "^\\.\\.?(/|$)")
      list(APPEND paths "${path}")
    endif()
  endforeach()
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Sets `result` to the paths, relative to `source`, of what is to be installed from `folder`.
function(contents_of folder result)
  file(GLOB names RELATIVE "${source}/${folder}" "${source}/${folder}/*")
  list(FILTER names EXCLUDE REGEX "${built_names}")
  # These work only as a part of isoglyph's own build.
  list(REMOVE_ITEM names CMakeLists.txt)
  list(TRANSFORM names PREPEND "${folder}/")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
set(waiting README.md LICENSE docs examples styles integrations/godot/addons)
set(seen "")
while(waiting)
  list(POP_FRONT waiting path)
  if(path IN_LIST seen)
    continue()
  endif()
  list(APPEND seen "${path}")

  set(more "")
  if(IS_DIRECTORY "${source}/${path}")
    contents_of("${path}" more)
  else()
    # A symbolic link is installed as the file that it leads to.
    file(REAL_PATH "${source}/${path}" real_file)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(GET path FILENAME name)
    string(REGEX REPLACE "/$" "" folder "${destination}/${folder}")
    file(INSTALL DESTINATION "${folder}" TYPE FILE RENAME "${name}" FILES "${real_file}")
    if(name MATCHES "\\.md$")
      links_of("${path}" more)
    endif()
  endif()
  list(APPEND waiting ${more})
endwhile()
