#include "data/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "core/text.h"
#include "data/numbers.h"

namespace shoal::data {
namespace {

using namespace std::string_view_literals;

/// The place of `word` among lower-case `spellings`, in any case.
std::optional<std::size_t> find_spelling(std::span<const std::string_view> spellings,
                                         std::string_view word) {
  const auto same = [](char given, char lower) {
    return given == lower || (given >= 'A' && given <= 'Z' && given - 'A' + 'a' == lower);
  };
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    if (std::ranges::equal(word, spellings[i], same)) return i;
  }
  return std::nullopt;
}

}  // namespace

bool is_missing(std::string_view word) {
  static constexpr std::array kSpellings{""sv,  "n/a"sv,  "nan"sv,  "-nan"sv, "null"sv,
                                         "?"sv, "#n/a"sv, "<na>"sv, "\\n"sv,  "#na"sv};
  // "Na" is sodium, and "Nat" a name.
  return word == "NA" || word == "NaT" || find_spelling(kSpellings, word);
}

bool is_missing_number(std::string_view word) {
  static constexpr std::array kSpellings{
      "na"sv,      "none"sv,    "nil"sv,   "missing"sv, "unknown"sv, "n.a."sv,
      "-"sv,       "--"sv,      "."sv,     ".."sv,      "\u2013"sv,  "\u2014"sv,
      "#div/0!"sv, "#value!"sv, "#num!"sv, "#null!"sv,  "#ref!"sv};
  return is_missing(word) || find_spelling(kSpellings, word);
}

std::optional<Boolean> parse_boolean(std::string_view word) {
  static constexpr std::array kPairs{"false"sv, "true"sv, "no"sv, "yes"sv, "n"sv,
                                     "y"sv,     "f"sv,    "t"sv,  "off"sv, "on"sv};
  const auto place = find_spelling(kPairs, word);
  if (!place) return std::nullopt;
  return Boolean{*place % 2 == 1, static_cast<int>(*place / 2)};
}

std::string level_key(std::string_view word) {
  word = trim(word);
  // A double would merge long identifiers.
  if (word.size() > 15 && std::ranges::all_of(word, is_digit)) return std::string(word);
  for (const char decimal : {'.', ','}) {
    if (const auto number = parse_number(word, decimal)) return level_key(*number);
  }
  if (const auto flag = parse_boolean(word); flag && flag->family == 0)
    return flag->value ? "1" : "0";
  return std::string(word);
}

std::string level_key(double number) {
  const bool fraction =
      number != std::trunc(number) && std::abs(number) > std::numeric_limits<float>::min();
  return fraction ? fmt::to_string(static_cast<float>(number)) : spell_number(number);
}

}  // namespace shoal::data
