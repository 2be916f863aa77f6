#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/text.h"

namespace shoal::data {

/// Reads the plain decimals that make up nearly all cells, about three times as fast as
/// std::from_chars and with the same result: the digits and the power of ten are both exact in a
/// double, so their quotient is rounded correctly (Clinger, 1990). Returns the end of the number,
/// or null for any other form. The text must end in a character that is not part of a number.
inline const char* scan_plain_decimal(const char* text, char decimal, double& value) {
  static constexpr std::array<double, 16> kPowers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static constexpr std::array<double, 2> kSigns{1, -1};
  const auto negative = static_cast<std::size_t>(*text == '-');
  const char* const first = text + negative;
  const char* at = first;
  std::uint64_t digits = 0;
  for (; is_digit(*at); ++at) digits = 10 * digits + static_cast<std::uint64_t>(*at - '0');
  auto count = static_cast<std::size_t>(at - first);
  std::size_t places = 0;
  if (*at == decimal) {
    const char* const fraction = ++at;
    for (; is_digit(*at); ++at) digits = 10 * digits + static_cast<std::uint64_t>(*at - '0');
    places = static_cast<std::size_t>(at - fraction);
    count += places;
  }
  if (count == 0 || count >= kPowers.size()) return nullptr;
  value =
      kSigns[negative] * static_cast<double>(static_cast<std::int64_t>(digits)) / kPowers[places];
  return at;
}

/// A number as programs and spreadsheets write it: 1e-3, +4, 1,234.5, 1 234, $5, (5), 12%, inf.
/// `decimal` is a point or a comma; the other may group thousands. The text has no padding.
std::optional<double> parse_number(std::string_view text, char decimal = '.');

/// The shortest text that reads back as `value`, without an exponent for whole numbers.
std::string spell_number(double value);

}  // namespace shoal::data
