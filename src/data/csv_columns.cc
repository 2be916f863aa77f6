#include "data/csv_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "data/csv_fields.h"
#include "data/dates.h"
#include "data/numbers.h"
#include "data/words.h"

namespace shoal::data {
namespace {

struct Evidence {
  std::size_t point = 0;  // cells that are numbers only with a decimal point
  std::size_t comma = 0;
  std::size_t numbers = 0;
  std::size_t dates = 0;
  std::size_t cells = 0;
  bool fractions = false;
  const SampleRow* ambiguous = nullptr;
};

Evidence gather(std::span<const SampleRow> body, std::size_t column) {
  Evidence evidence;
  for (const SampleRow& row : body) {
    if (column >= row.fields.size() || is_missing_number(row.fields[column])) continue;
    const std::string& field = row.fields[column];
    const auto with_point = parse_number(field, '.');
    const auto with_comma = parse_number(field, ',');
    ++evidence.cells;
    if (with_point || with_comma) ++evidence.numbers;
    if (with_point && !with_comma) ++evidence.point;
    if (with_comma && !with_point) ++evidence.comma;
    if (with_point && with_comma && with_point != with_comma && evidence.ambiguous == nullptr)
      evidence.ambiguous = &row;
    if (!with_point && parse_date(field)) ++evidence.dates;
    evidence.fractions = evidence.fractions || (with_point != with_comma);
  }
  return evidence;
}

/// The decimal mark for the columns whose own cells do not settle it.
char file_decimal(std::span<const Evidence> columns, char separator) {
  std::size_t point = 0;
  std::size_t comma = 0;
  for (const Evidence& column : columns) {
    if (2 * column.numbers <= column.cells) continue;
    point += column.point;
    comma += column.comma;
  }
  if (point != comma) return point > comma ? '.' : ',';
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const SampleRow* row = columns[i].ambiguous;
    if (row == nullptr || 2 * columns[i].numbers <= columns[i].cells) continue;
    // Where semicolons separate, a point groups thousands as often as not.
    if (separator != ';' && !row->fields[i].contains(',')) continue;
    throw TextFault{
        row->line,
        fmt::format("{} in column {} could be a fraction or thousands; name the decimal mark "
                    "with --decimal . or --decimal ,",
                    quote(row->fields[i]), i + 1)};
  }
  return '.';
}

bool has_few_values(std::span<const SampleRow> body, std::size_t column) {
  constexpr std::size_t kFew = 100;
  std::set<std::string_view> values;
  for (const SampleRow& row : body) {
    if (column < row.fields.size()) values.insert(row.fields[column]);
  }
  return values.size() <= kFew;
}

std::vector<bool> marked(const std::vector<std::string>& wanted,
                         const std::vector<std::string>& names) {
  Table header;
  for (const std::string& name : names) header.add_column({.name = name}, {});
  std::vector<bool> marks(names.size());
  for (const std::string& column : wanted) {
    if (const auto index = header.try_find(column)) marks[*index] = true;
  }
  return marks;
}

}  // namespace

std::vector<CellFormat> choose_cell_formats(std::span<const SampleRow> body, char separator,
                                            const std::vector<std::string>& names,
                                            const ReadOptions& options) {
  std::vector<Evidence> columns;
  columns.reserve(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) columns.push_back(gather(body, i));
  const char decimal = options.decimal ? *options.decimal : file_decimal(columns, separator);
  const std::vector<bool> labels = marked(options.label_columns, names);
  const std::vector<bool> texts = marked(options.text_columns, names);

  std::vector<CellFormat> formats(names.size(), {.decimal = decimal});
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Evidence& column = columns[i];
    if (!options.decimal && column.point != column.comma)
      formats[i].decimal = column.point > column.comma ? '.' : ',';
    // Words are later read with a decimal point, so numbers that need another mark cannot stay
    // words.
    const bool spelled =
        labels[i] && (formats[i].decimal == '.' || !column.fractions) && has_few_values(body, i);
    formats[i].unlimited = texts[i];
    if (texts[i] || spelled) {
      formats[i].mode = CellFormat::Mode::words;
    } else if (2 * column.dates > column.cells) {
      formats[i].mode = CellFormat::Mode::dates;
    }
  }
  return formats;
}

}  // namespace shoal::data
