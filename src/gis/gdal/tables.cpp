// CSV as spreadsheets save it. GDAL splits the rows. Its driver is not used, since that takes the
// first row for the header, and reads a cell that is no number as a missing point with no error.

#include <cpl_conv.h>
#include <cpl_csv.h>
#include <cpl_string.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gis/gdal/parts.hpp"
#include "gis/table_limits.hpp"

namespace isoglyph::gdal {
namespace {

/// A title and notes may stand over the header.
constexpr int kMaxRowsOverHeader = 30;

using Row = std::vector<std::string>;

struct Columns {
  std::optional<std::size_t> x, y, wkt;
  bool are_degrees = false;
  bool may_group_by_commas = false;  ///< So that "1,234" may be either 1234 or 1.234.

  [[nodiscard]] bool are_found() const { return wkt || (x && y); }
};

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  // Replacing in place would move the rest of the text each time.
  std::string changed;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    changed.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  text.replace(0, done, changed);
}

/// Excel's "Unicode text" is UTF-16, and its plain CSV is in the system's code page.
std::string decoded_table(const GisFile& file, const OnWarning& on_warning) {
  const std::string& bytes = file.bytes;
  const bool is_big_endian = bytes.starts_with("\xFE\xFF");
  if (is_big_endian || bytes.starts_with("\xFF\xFE")) {
    std::wstring units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
      const auto byte = [&](bool is_second) {
        return static_cast<unsigned char>(bytes[is_second ? i + 1 : i]);
      };
      units += static_cast<wchar_t>((256 * byte(!is_big_endian)) + byte(is_big_endian));
    }
    const Owned<char*, VSIFree> text(CPLRecodeFromWChar(units.c_str(), "UTF-16LE", CPL_ENC_UTF8));
    return text ? text.get() : "";
  }
  if (bytes.find('\0') != std::string::npos)
    fail(ErrorCode::bad_document, "{} is not UTF-8 text; save it as CSV in UTF-8", file.name);
  bool was_guessed = false;
  std::string text =
      as_utf8(bytes.c_str() + (bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0), was_guessed);
  if (was_guessed) {
    on_warning(file.name +
               " is not UTF-8, so it is read as Windows-1252. If its names look wrong, save it as "
               "UTF-8");
  }
  return text;
}

std::optional<Row> next_row(VSILFILE* table, char separator) {
  const Owned<char**, CSLDestroy> cells(CSVReadParseLine2L(table, separator));
  if (!cells) return std::nullopt;
  Row row;
  for (char* const* cell = cells.get(); *cell != nullptr; ++cell) {
    std::string text = *cell;
    replace_all(text, "\u00A0", " ");
    row.emplace_back(trimmed(text));
  }
  while (!row.empty() && row.back().empty()) row.pop_back();
  return row;
}

/// The column that has the earliest of the names. "Latitude (°N)" counts as "latitude".
std::optional<std::size_t> find_column(const Row& header, std::string_view names) {
  Row plain;
  for (const std::string& title : header) {
    std::string& text = plain.emplace_back(to_lower(title.substr(0, title.find_first_of("(["))));
    std::erase_if(text,
                  [](char c) { return std::string_view(" _.-#\"").find(c) != std::string::npos; });
  }
  for (const std::string_view name : split(names, ' ')) {
    const auto found = std::ranges::find(plain, name);
    if (found != plain.end()) return found - plain.begin();
  }
  return std::nullopt;
}

Columns columns_in(const Row& header) {
  Columns columns{
      find_column(header,
                  "longitude lon lng long decimallongitude longitudedeg londd longdd "
                  "stoplon intptlong longitud längengrad"),
      find_column(header,
                  "latitude lat decimallatitude latitudedeg latdd stoplat intptlat latitud "
                  "breitengrad"),
      find_column(header, "wkt wktgeom geometry geom thegeom"), true};
  if (columns.x && columns.y) return {columns.x, columns.y, {}, true};
  columns.x = find_column(header, "x easting east xcoord xcoordinate pointx");
  columns.y = find_column(header, "y northing north ycoord ycoordinate pointy");
  if (columns.x && columns.y) columns.wkt.reset();
  columns.are_degrees = false;
  return columns;
}

/// Such as 48.85, 48,85, 48.85 N or 48°51'24"N. `sides` has the letters of the two hemispheres.
std::optional<double> parse_coordinate(std::string text, std::string_view sides) {
  replace_all(text, "\u2212", "-");
  if (text.starts_with('\'')) text.erase(0, 1);
  if (std::ranges::count(text, ',') == 1 && text.find('.') == std::string::npos)
    replace_all(text, ",", ".");
  const std::optional<double> plain = parse_real(text);
  if (plain || sides.empty() || text.empty()) return plain;
  for (const std::string_view mark : {"°", "º", "′", "″", "’", "”", "'", "\""})
    replace_all(text, mark, "|");
  double sign = text.starts_with('-') ? -1 : 1;
  for (const std::size_t at : {text.size() - 1, std::size_t{0}}) {
    if (text.empty() || sides.find(text[at]) == std::string_view::npos) continue;
    if (text[at] == sides[1]) sign = -1;
    text.erase(at, 1);
  }
  std::optional<double> degrees;
  double unit = 1;
  for (const std::string_view part : split(text, '|')) {
    if (trimmed(part).empty()) continue;
    const std::optional<double> number = parse_real(trimmed(part));
    if (!number || (degrees && (*number < 0 || *number >= 60))) return std::nullopt;
    degrees = degrees.value_or(0) + (sign * std::abs(*number) * unit);
    unit /= 60;
  }
  return degrees;
}

void add_position(const Row& header, const Row& row, const Columns& columns,
                  placing::Feature& feature) {
  const auto coordinate = [&](std::size_t column, std::string_view sides) {
    const std::string& cell = row[column];
    const std::optional<double> number = parse_coordinate(cell, columns.are_degrees ? sides : "");
    const std::size_t comma = cell.find(',');
    const bool is_ambiguous =
        columns.may_group_by_commas && comma != std::string::npos && comma + 4 == cell.size();
    if (!number || is_ambiguous || std::abs(*number) > kLargestCoordinate)
      fail("the column {} needs a plain number such as {}, not \"{}\"", header[column],
           columns.are_degrees ? "-8.41" : "500100.5", on_one_line(cell, 40));
    return *number;
  };
  if (columns.x && columns.y) {
    const auto is_blank = [&](std::size_t column) {
      constexpr std::array kBlanks{"", "-", "na", "n/a", "#n/a", "null", "nan"};
      return std::ranges::count(kBlanks, to_lower(row[column])) > 0;
    };
    if (!is_blank(*columns.x) || !is_blank(*columns.y))
      feature.points.push_back({coordinate(*columns.x, "EW"), coordinate(*columns.y, "NS")});
    return;
  }
  std::string text = row[columns.wkt.value_or(0)];
  if (text.empty()) return;
  char* rest = text.data();
  OGRGeometryH geometry = nullptr;
  if (OGR_G_CreateFromWkt(&rest, nullptr, &geometry) != OGRERR_NONE)
    fail("a geometry needs WKT, such as POINT (10.7 59.9), not \"{}\"", on_one_line(text, 40));
  add_geometry(OgrGeometry(geometry).get(), feature);
}

placing::Feature feature_of_row(const Row& header, Row row, const Columns& columns) {
  if (row.size() > header.size())
    fail("it has {} cells, and the header has {}; put quotes round a cell that holds the separator",
         row.size(), header.size());
  row.resize(header.size());
  placing::Feature feature{nlohmann::json::object()};
  add_position(header, row, columns, feature);
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (i == columns.wkt || header[i].empty() || feature.properties.contains(header[i])) continue;
    nlohmann::json& value = feature.properties[header[i]];
    const std::string lower = to_lower(row[i]);
    if ((lower == "true" || lower == "false") && to_lower(header[i]) != "name") {
      value = lower == "true";
    } else if (!lower.empty()) {
      value = std::move(row[i]);
    }
  }
  return feature;
}

struct Header {
  Row titles;
  char separator = ',';
  int row_number = 1;
};

/// The first row that names the coordinates, which also shows the separator. The table is left at
/// the row after it.
Header find_header(VSILFILE* table, const std::string& name) {
  for (const char separator : {',', ';', '\t', '|'}) {
    VSIRewindL(table);
    for (int number = 1; number <= kMaxRowsOverHeader + 1; ++number) {
      const std::optional<Row> row = next_row(table, separator);
      if (row && columns_in(*row).are_found()) return {*row, separator, number};
    }
  }
  VSIRewindL(table);
  const char* first = CPLReadLineL(table);
  fail(ErrorCode::bad_document,
       "{} has no header that names the coordinates; call their columns longitude and latitude, x "
       "and y, or WKT. Its first row is \"{}\"",
       name, on_one_line(first == nullptr ? "" : first, 200));
}

/// Short rows are filled out, so they are counted before any is kept. The table is left where it
/// was.
void require_few_enough_rows(VSILFILE* table, const Header& header, const std::string& name) {
  const vsi_l_offset start = VSIFTellL(table);
  std::size_t rows = 0;
  while (const std::optional<Row> row = next_row(table, header.separator))
    require_table_size(name, rows += row->empty() ? 0U : 1U, header.titles.size());
  VSIFSeekL(table, start, SEEK_SET);
}

}  // namespace

placing::Layer read_csv(const GisFile& file, const OnWarning& on_warning) {
  const Silence silence;
  const std::string text = decoded_table(file, on_warning);
  // Blank rows are no features, but so many of them are no table either.
  require_feature_count(file.name, static_cast<std::size_t>(std::ranges::count(text, '\n')) / 2);
  const MemoryFolder folder;
  folder.add(".csv", text);
  const Owned<VSILFILE*, VSIFCloseL> table(VSIFOpenL(folder.path(".csv").c_str(), "rb"));
  const Header header = find_header(table.get(), file.name);
  require_table_size(file.name, 0, header.titles.size());
  const auto line_ends = std::ranges::count_if(text, [](char c) { return c == '\n' || c == '\r'; });
  if (static_cast<std::uint64_t>(line_ends) * header.titles.size() > kMaxTableCells)
    require_few_enough_rows(table.get(), header, file.name);
  Columns columns = columns_in(header.titles);
  columns.may_group_by_commas = !columns.are_degrees && header.separator != ';';
  placing::Layer layer{"", file.name, columns.are_degrees ? kDegreesCrs : ""};
  int number = header.row_number;
  while (std::optional<Row> row = next_row(table.get(), header.separator)) {
    ++number;
    if (row->empty() || *row == header.titles) continue;
    try {
      layer.features.push_back(feature_of_row(header.titles, std::move(*row), columns));
    } catch (const Error& error) {
      fail(ErrorCode::bad_document, "{}: row {}: {}", file.name, number, error.what());
    }
    require_feature_count(file.name, layer.features.size());
  }
  return layer;
}

}  // namespace isoglyph::gdal
