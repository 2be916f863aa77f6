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

bool needs_order(std::string_view word) {
  return !data::parse_date(trim(word)) && (data::parse_date(trim(word), DateOrder::day_first) ||
                                           data::parse_date(trim(word), DateOrder::month_first));
}

/// The order that reads more of the words. A model of ISO dates may meet a spreadsheet's.
std::optional<DateOrder> evident_order(std::span<const std::string> words) {
  const auto readable = [&](DateOrder order) {
    return std::ranges::count_if(words, [&](const std::string& word) {
      return data::parse_date(trim(word), order).has_value();
    });
  };
  const auto lead = readable(DateOrder::day_first) - readable(DateOrder::month_first);
  if (lead == 0) return std::nullopt;
  return lead > 0 ? DateOrder::day_first : DateOrder::month_first;
}

double word_value(std::string_view word, char decimal, std::optional<DateOrder> order,
                  const InputColumn& about) {
  if (data::is_missing_number(word) || is_listed(word, about.missing_words)) return kMissing;
  if (about.type == ColumnType::date) return data::parse_date(word, order).value_or(kStray);
  if (const auto number = data::parse_number(word, decimal)) return *number;
  const auto flag = data::parse_boolean(word);
  // A third answer to a yes-or-no question is like an unseen level.
  if (about.type == ColumnType::boolean) return flag ? static_cast<double>(flag->value) : kMissing;
  return flag && flag->family == 0 ? static_cast<double>(flag->value) : kStray;
}

}  // namespace

bool is_listed(std::string_view word, std::span<const std::string> words) {
  return std::ranges::contains(words, trim(word));
}

NumberReader::NumberReader(const Table& table, std::size_t column, const InputColumn& about,
                           std::string_view remedy)
    : table_(table),
      column_(column),
      type_(about.type),
      remedy_(remedy),
      numbers_belong_((about.type == ColumnType::date) ==
                      (table.columns()[column].unit == Column::Unit::seconds_since_1970)),
      missing_numbers_(data::listed_numbers(about.missing_words)) {
  if (table.columns()[column].curves)
    throw DataError(table.describe(column) + " holds curves, not numbers");
  if (table.columns()[column].discarded)
    throw DataError(table.describe(column) + " holds free text, not numbers");
  if (const auto& words = table.columns()[column].words) {
    std::optional<DateOrder> order = about.date_order;
    if (about.type == ColumnType::date && !order && std::ranges::any_of(*words, needs_order))
      order = evident_order(*words);
    for (const std::string& word : *words)
      word_values_.push_back(word_value(trim(word), table.columns()[column].decimal, order, about));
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
    const std::string& word = table_.columns()[column_].words->at(static_cast<std::size_t>(code));
    found = quote(word);
    if (type_ == ColumnType::date && needs_order(word))
      found += ", whose order of day and month is in doubt; dates such as 2024-01-31 always read";
  } else if (!numbers_belong_ && type_ != ColumnType::date) {
    found = "a date";
  }
  throw DataError(fmt::format("{}: expected {}, but found {}{}", table_.describe(column_, row),
                              type_ == ColumnType::date ? "a date" : "a finite number", found,
                              remedy_));
}

}  // namespace shoal
