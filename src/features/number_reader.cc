#include "features/number_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/text.h"
#include "data/dates.h"
#include "data/numbers.h"
#include "data/words.h"
#include "shoal/error.h"

namespace shoal {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
constexpr double kStray = std::numeric_limits<double>::infinity();

double word_value(std::string_view word, char decimal, const InputColumn& about) {
  if (data::is_missing_number(word) || is_listed(word, about.missing_words)) return kMissing;
  if (about.type == ColumnType::date)
    return data::parse_date(word, about.date_order).value_or(kStray);
  if (const auto number = data::parse_number(word, decimal)) return *number;
  const auto flag = data::parse_boolean(word);
  // A third answer to a yes-or-no question is like an unseen level.
  if (about.type == ColumnType::boolean) return flag ? static_cast<double>(flag->value) : kMissing;
  return flag && flag->family == 0 ? static_cast<double>(flag->value) : kStray;
}

}  // namespace

bool is_listed(std::string_view word, std::span<const std::string> words) {
  return std::ranges::find(words, trim(word)) != words.end();
}

NumberReader::NumberReader(const Table& table, std::size_t column, const InputColumn& about,
                           std::string_view remedy)
    : table_(table),
      column_(column),
      type_(about.type),
      remedy_(remedy),
      numbers_belong_((about.type == ColumnType::date) ==
                      (table.columns()[column].unit == Column::Unit::seconds_since_1970)) {
  if (table.columns()[column].discarded)
    throw DataError(table.describe(column) + " holds free text, not numbers");
  if (const auto& words = table.columns()[column].words) {
    for (const std::string& word : *words)
      word_values_.push_back(word_value(trim(word), table.columns()[column].decimal, about));
  }
  for (const std::string& word : about.missing_words) {
    if (const auto number = data::parse_number(word))
      missing_numbers_.push_back(static_cast<float>(*number));
  }
}

void NumberReader::read(std::size_t first_row, std::span<double> values) const {
  for (std::size_t at = 0; at < values.size(); at += kPieceRows) {
    read_piece(first_row + at, values.subspan(at, std::min(kPieceRows, values.size() - at)));
  }
}

void NumberReader::read_piece(std::size_t first_row, std::span<double> values) const {
  table_.read_numbers(column_, first_row, values);
  if (!numbers_belong_)
    std::ranges::replace_if(values, [](double value) { return !std::isnan(value); }, kStray);
  if (!word_values_.empty()) {
    std::array<std::int32_t, kPieceRows> codes;  // filled on the next line
    table_.read_codes(column_, first_row, std::span(codes).first(values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (codes[i] >= 0) values[i] = word_values_.at(static_cast<std::size_t>(codes[i]));
    }
  }
  for (const float missing : missing_numbers_) {
    std::ranges::replace_if(
        values, [=](double value) { return static_cast<float>(value) == missing; }, kMissing);
  }
  const auto infinite = [](double value) { return std::abs(value) == kStray; };
  if (std::ranges::count_if(values, infinite) > 0) {
    fail(first_row +
         static_cast<std::size_t>(std::ranges::find_if(values, infinite) - values.begin()));
  }
}

void NumberReader::fail(std::size_t row) const {
  std::int32_t code = 0;
  double number = 0;
  table_.read_codes(column_, row, {&code, 1});
  table_.read_numbers(column_, row, {&number, 1});
  std::string found = std::isinf(number) ? "infinity" : "a number";
  if (code >= 0) {
    found = quote(table_.columns()[column_].words->at(static_cast<std::size_t>(code)));
  } else if (!numbers_belong_ && type_ != ColumnType::date) {
    found = "a date";
  }
  throw DataError(fmt::format("{}: expected {}, but found {}{}", table_.describe(column_, row),
                              type_ == ColumnType::date ? "a date" : "a finite number", found,
                              remedy_));
}

}  // namespace shoal
