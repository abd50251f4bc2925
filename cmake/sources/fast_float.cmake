_isoglyph_import(fast_float INCLUDE_DIRECTORIES ${tree}/include)
_isoglyph_licence(LICENSE-MIT)
