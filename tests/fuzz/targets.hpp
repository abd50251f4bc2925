#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isoglyph::test {

/// Gives the input to the parser of this name, which is that of a folder in inputs/, and what it
/// accepts to the code that would use it. Returns whether it was accepted. Any exception is a
/// fault.
bool try_input(std::string_view target, const std::string& input);

std::vector<std::string> target_names();

// Each target throws an Error to refuse its input.

// shape_targets.cpp
void try_description(const std::string& input);
void try_svg(const std::string& input);
void try_outline(const std::string& input);

// font_targets.cpp
void try_gpos(const std::string& input);
void try_gsub(const std::string& input);
void try_kern(const std::string& input);
void try_colr(const std::string& input);
void try_font(const std::string& input);

// document_targets.cpp
void try_set(const std::string& input);
void try_scene(const std::string& input);
void try_markup(const std::string& input);
void try_atlas(const std::string& input);
void try_request(const std::string& input);
void try_rewrite(const std::string& input);

// map_targets.cpp
void try_geojson(const std::string& input);
void try_csv(const std::string& input);
void try_topojson(const std::string& input);
void try_record(const std::string& input);

// Each of these has a file of its own.
void try_batch(const std::string& input);
void try_live(const std::string& input);
void try_studio(const std::string& input);

}  // namespace isoglyph::test
