_isoglyph_library(NO_UNWIND SOURCES Source/SheenBidi.c HEADERS ${tree}/Headers DEFINITIONS SB_CONFIG_UNITY)
target_include_directories(${target} PRIVATE ${tree}/Source)
_isoglyph_licence(LICENSE)
