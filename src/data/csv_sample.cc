#include "data/csv_sample.h"

#include <algorithm>
#include <map>

#include "data/csv_fields.h"
#include "data/dates.h"
#include "data/limits.h"
#include "data/numbers.h"

namespace shoal::data {
namespace {

/// Stops at a fault, which the full reading then reports.
CsvSample split(std::string_view text, char separator, std::size_t most_rows,
                std::size_t most_fields) {
  CsvSample sample{.separator = separator, .rows = {}};
  std::map<std::size_t, std::size_t> rows_by_width;
  FieldReader reader(text, separator);
  const auto offset = [&] { return static_cast<std::size_t>(reader.position() - text.data()); };
  try {
    for (std::size_t fields = 0; !reader.done() && sample.rows.size() < most_rows &&
                                 (fields < most_fields || sample.rows.size() < 20);) {
      SampleRow row{{}, reader.line(), offset(), 0, 0};
      do {
        const std::string_view field = reader.next();
        if (row.fields.size() <= kMaxColumns) row.fields.emplace_back(trim(field));
      } while (!reader.row_ended());
      if (std::ranges::all_of(row.fields, &std::string::empty)) continue;
      row.next_line = reader.line();
      row.next_offset = offset();
      fields += row.fields.size();
      if (!row.fields.front().starts_with('#') || row.fields.size() > 1)
        ++rows_by_width[row.fields.size()];
      sample.rows.push_back(std::move(row));
    }
  } catch (const TextFault&) {
    if (sample.rows.empty() && separator == ',') throw;
  }
  std::size_t most = 0;
  for (const auto& [width, rows] : rows_by_width) {
    if (rows >= most) sample.width = width;
    most = std::max(most, rows);
  }
  return sample;
}

/// Higher when rows agree on their width, fields are numbers, and a header has the expected names.
double merit(const CsvSample& sample, const ReadOptions& options) {
  double regular = 0;
  double numeric = 0;
  bool expected = false;
  for (const SampleRow& row : sample.rows) {
    if (row.fields.size() != sample.width) continue;
    regular += 1;
    numeric += static_cast<double>(std::ranges::count_if(row.fields, looks_numeric)) /
               static_cast<double>(sample.width);
    expected = expected || has_known_name(row, options);
  }
  if (regular == 0 || (sample.separator == ' ' && numeric == 0 && !expected)) return 0;
  const double agreement =
      sample.width > 1 ? regular / static_cast<double>(sample.rows.size()) : 0.25;
  return agreement + 0.5 * numeric / regular + (expected ? 2 : 0);
}

char choose_separator(std::string_view text, const ReadOptions& options) {
  char best = ',';
  double best_merit = -1;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const double score = merit(split(text, separator, 200, 10'000), options);
    if (score > best_merit) best = separator;
    best_merit = std::max(best_merit, score);
  }
  return best;
}

}  // namespace

CsvSample CsvSample::take(std::string_view text, const ReadOptions& options) {
  return split(text, options.separator ? *options.separator : choose_separator(text, options), 2000,
               50'000);
}

bool looks_numeric(std::string_view field) {
  return parse_number(field, '.') || parse_number(field, ',') ||
         parse_date(field, DateOrder::day_first) || parse_date(field, DateOrder::month_first);
}

bool has_known_name(const SampleRow& row, const ReadOptions& options) {
  const auto in_row = [&](const std::string& name) {
    return std::ranges::contains(row.fields, name);
  };
  if (!options.known_together.empty() && std::ranges::all_of(options.known_together, in_row))
    return true;
  // A column's number is no evidence: "3" may as well be a cell.
  return std::ranges::any_of(options.known_names, [&](const std::string& name) {
    return !name.empty() && !parse_number(name) && in_row(name);
  });
}

}  // namespace shoal::data
