#include "data/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>

namespace shoal::data {
namespace {

using Texts = std::initializer_list<std::string_view>;

bool take_prefix(std::string_view& text, Texts prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
  });
}

bool take_suffix(std::string_view& text, Texts suffixes) {
  return std::ranges::any_of(suffixes, [&](std::string_view suffix) {
    if (!text.ends_with(suffix)) return false;
    text = trim(text.substr(0, text.size() - suffix.size()));
    return true;
  });
}

std::optional<double> parse_strictly(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || std::isnan(value)) return std::nullopt;
  return value;
}

std::size_t leading_digits(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

/// Rewrites 1.234,5 as 1234.5, given that the decimal mark is a comma.
std::optional<double> parse_grouped(std::string_view text, char decimal) {
  std::string plain(text.substr(0, leading_digits(text)));
  text.remove_prefix(plain.size());
  const bool may_group = !plain.empty() && plain.size() <= 3 && plain.front() != '0';
  while (may_group &&
         take_prefix(text, {decimal == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"})) {
    if (leading_digits(text) != 3) return std::nullopt;
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  if (text.starts_with(decimal)) {
    plain += '.';
    text.remove_prefix(1);
  }
  if (plain.empty() || text.contains('.')) return std::nullopt;
  return parse_strictly(plain.append(text));
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal) {
  if (decimal == '.' || !text.contains('.')) {
    if (const auto value = parse_strictly(text)) return value;
  }
  // Most words fail here, without the cost of what follows.
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  if (text.empty() || is_letter(text.front())) return std::nullopt;

  const Texts currencies = {"$", "\u20AC", "\u00A3", "\u00A5", "\u20B9"};
  const Texts minus = {"-", "\u2212"};
  bool negative = text.ends_with(')') && take_prefix(text, {"("}) && take_suffix(text, {")"});
  negative = negative || take_prefix(text, minus);
  if (!negative) take_prefix(text, {"+"});
  if (take_prefix(text, currencies)) {
    text = trim(text);
    negative = negative || take_prefix(text, minus);
  }
  const bool percent = take_suffix(text, {"%"});
  if (!percent) take_suffix(text, currencies);

  const std::optional<double> value = parse_grouped(text, decimal);
  if (!value) return std::nullopt;
  return (negative ? -*value : *value) / (percent ? 100 : 1);
}

std::vector<float> listed_numbers(std::span<const std::string> words) {
  std::vector<float> numbers;
  for (const std::string& word : words) {
    if (const auto number = parse_number(word)) numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

std::string spell_number(double value) {
  return fmt::to_string(value + 0.0);  // adding zero turns -0 into 0
}

}  // namespace shoal::data
