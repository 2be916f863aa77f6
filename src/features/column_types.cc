#include "features/column_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/text.h"
#include "data/dates.h"
#include "data/limits.h"
#include "data/numbers.h"
#include "data/words.h"
#include "features/levels.h"
#include "features/number_reader.h"
#include "shoal/error.h"

namespace shoal {
namespace {

using Unit = Column::Unit;

/// The cells of each word, and last the plain numbers.
std::vector<std::size_t> count_cells(const Table& table, std::size_t column) {
  const auto& words = table.columns()[column].words;
  std::vector<std::size_t> counts((words ? words->size() : 0) + 1);
  std::vector<double> numbers(kPieceRows);
  std::vector<std::int32_t> codes(kPieceRows);
  for (std::size_t first = 0; first < table.rows(); first += kPieceRows) {
    const std::size_t rows = std::min(kPieceRows, table.rows() - first);
    table.read_numbers(column, first, std::span(numbers).first(rows));
    table.read_codes(column, first, std::span(codes).first(rows));
    for (std::size_t i = 0; i < rows; ++i) {
      if (codes[i] >= 0) ++counts.at(static_cast<std::size_t>(codes[i]));
      if (!std::isnan(numbers[i])) ++counts.back();
    }
  }
  return counts;
}

/// "id", "user_id", "PassengerId" and the like.
bool names_an_identifier(std::string_view name) {
  const std::string lower = lowercase(name);
  if (!lower.ends_with("id")) return false;
  if (lower.size() == 2) return true;
  const char before = name[name.size() - 3];
  return std::string_view("_ .-").contains(before) ||
         (name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z');
}

bool names_a_row_number(std::string_view name) {
  const std::string lower = lowercase(name);
  return lower.starts_with("unnamed: 0") || lower == "index" || lower == "rownames" ||
         lower == "rownumber";
}

bool is_whole(const Levels::Level& level) {
  return std::ranges::all_of(level.key, [](char c) { return is_digit(c) || c == '-'; });
}

/// Whole numbers are identifiers or codes only if their name says so: a count from 1 may be a day.
ColumnType type_numbers(const Table& table, std::size_t column) {
  const std::string& name = table.columns()[column].name;
  if (!names_an_identifier(name) && !names_a_row_number(name)) return ColumnType::number;
  const auto found = Levels::collect(table, column, {}, data::kMaxWords / 8);
  if (!found) return ColumnType::identifier;
  if (found->levels.empty() || !std::ranges::all_of(found->levels, is_whole))
    return ColumnType::number;
  if (2 * found->levels.size() > table.rows() - found->missing) return ColumnType::identifier;
  return names_an_identifier(name) ? ColumnType::category : ColumnType::number;
}

void type_dates(const Table& table, std::size_t column, const Census& census, InputColumn& about) {
  about.type = ColumnType::date;
  if (census.day_first_dates != census.month_first_dates) {
    about.date_order = census.day_first_dates > census.month_first_dates ? DateOrder::day_first
                                                                         : DateOrder::month_first;
  } else if (census.ambiguous_date && !about.date_order) {
    throw DataError(fmt::format(
        "{}: {} could start with the day or the month; set date_order (--date-order) to "
        "day_first or month_first",
        table.describe(column), quote(*census.ambiguous_date)));
  }
}

void type_words(const Table& table, std::size_t column, const Census& census, InputColumn& about) {
  const auto found = Levels::collect(table, column, {about.missing_words}, data::kMaxWords);
  about.type = ColumnType::identifier;
  if (!found) return;
  const std::size_t distinct = found->levels.size();
  const std::size_t cells = table.rows() - found->missing;

  std::vector<std::string> others;
  for (const Levels::Level& level : found->levels) {
    if (2 * census.numbers >= census.cells && !data::parse_number(level.key))
      others.push_back(level.spelling);
  }
  if (!others.empty() && others.size() <= 3 && distinct > 12) {
    // Measurements, with a few stock phrases such as "<0.1" or "not tested" for the gaps.
    about.type = ColumnType::number;
    about.missing_words.append_range(others);
  } else if (distinct > 20 ? 2 * distinct <= cells : distinct < std::max<std::size_t>(cells, 8)) {
    about.type = ColumnType::category;
  }
}

}  // namespace

Census::Census(const Table& table, std::size_t column, std::span<const std::string> missing_words) {
  const std::vector<std::size_t> counts = count_cells(table, column);
  cells = numbers = counts.back();
  std::array<std::size_t, 5> by_family{};
  for (std::size_t code = 0; code + 1 < counts.size(); ++code) {
    const std::string_view word = trim((*table.columns()[column].words)[code]);
    const std::size_t count = counts[code];
    if (count == 0 || data::is_missing(word) || is_listed(word, missing_words)) continue;
    (data::is_missing_number(word) ? vague : cells) += count;
    if (data::parse_number(word, table.columns()[column].decimal)) {
      numbers += count;
    } else if (const auto flag = data::parse_boolean(word)) {
      by_family.at(static_cast<std::size_t>(flag->family)) += count;
    } else {
      const auto day_first = data::parse_date(word, DateOrder::day_first);
      const auto month_first = data::parse_date(word, DateOrder::month_first);
      if (day_first) day_first_dates += count;
      if (month_first) month_first_dates += count;
      if (day_first != month_first && !ambiguous_date && !data::parse_date(word))
        ambiguous_date = word;
    }
  }
  booleans = std::ranges::max(by_family);
}

bool Census::dominated_by(std::size_t count) const {
  return count > 0 && (20 * count >= 19 * cells || (count + 1 == cells && count > 1));
}

InputColumn type_column(const Table& table, std::size_t column, const Options& options,
                        std::optional<ColumnType> forced) {
  const Column& source = table.columns()[column];
  InputColumn about{.name = source.name,
                    .position = source.position,
                    .missing_words = options.missing_values.value_or(std::vector<std::string>{})};
  if (source.curves) {
    about.type = ColumnType::curves;
  } else if (forced || source.unit == Unit::category) {
    about.type = forced.value_or(ColumnType::category);
  } else if (source.discarded) {
    about.type = ColumnType::identifier;
  } else if (source.unit != Unit::plain) {
    about.type = source.unit == Unit::boolean ? ColumnType::boolean : ColumnType::date;
  } else if (!source.words) {
    about.type = type_numbers(table, column);
  } else if (const Census census(table, column, about.missing_words);
             census.dominated_by(census.numbers) || census.cells + census.vague == 0) {
    about.type = census.numbers == census.cells ? type_numbers(table, column) : ColumnType::number;
  } else if (census.booleans == census.cells && census.vague == 0) {
    about.type = ColumnType::boolean;
  } else if (census.dominated_by(std::max(census.day_first_dates, census.month_first_dates))) {
    about.date_order = options.date_order;
    type_dates(table, column, census, about);
  } else {
    type_words(table, column, census, about);
  }
  return about;
}

}  // namespace shoal
