#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"

namespace shoal::data {

/// The digits of a decimal without its mark, and how many of them follow the mark.
struct Digits {
  std::uint64_t value = 0;
  std::size_t count = 0;
  std::size_t places = 0;
  const char* end = nullptr;
};

inline Digits scan_digits(const char* text, char decimal) {
  std::uint64_t value = 0;
  const char* at = text;
  for (; is_digit(*at); ++at) value = 10 * value + static_cast<std::uint64_t>(*at - '0');
  const auto whole = static_cast<std::size_t>(at - text);
  if (*at != decimal) return {value, whole, 0, at};
  const char* const fraction = ++at;
  for (; is_digit(*at); ++at) value = 10 * value + static_cast<std::uint64_t>(*at - '0');
  const auto places = static_cast<std::size_t>(at - fraction);
  return {value, whole + places, places, at};
}

/// The same for a number that ends within eight readable characters, as one word and with no branch
/// on its length. It has no digits if it is longer.
inline Digits scan_few_digits(const char* text, char decimal) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kEach = 0x0101'0101'0101'0101;
  std::uint64_t word = 0;
  std::memcpy(&word, text, sizeof word);
  word ^= '0' * kEach;
  std::uint64_t others = (word | (word + 0x76 * kEach)) & 0x80 * kEach;
  const auto whole = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  std::size_t length = whole;
  std::size_t count = whole;
  if (whole < 8 && text[whole] == decimal) {
    const std::uint64_t before = (std::uint64_t{1} << 8 * whole) - 1;
    word = (word & before) | (word >> 8 & ~before);
    length = static_cast<std::size_t>(std::countr_zero(others & (others - 1))) / 8;
    count = length - 1;
  }
  if (count == 0 || length == 8) return {};
  // Neighbours join into pairs, fours and then the eight.
  word <<= 64 - 8 * count;
  word = (word * (1 + (10 << 8)) >> 8) & 0x00FF'00FF'00FF'00FF;
  word = (word * (1 + (100 << 16)) >> 16) & 0x0000'FFFF'0000'FFFF;
  return {word * (1 + (10'000ULL << 32)) >> 32, count, count - whole, text + length};
}

/// Reads the plain decimals that make up nearly all cells, several times as fast as std::from_chars
/// and with the same result: the digits and the power of ten are both exact in a double, so their
/// quotient is rounded correctly (Clinger, 1990). Returns the end of the number, or null for any
/// other form. The text must end in a character that is not part of a number.
inline const char* scan_plain_decimal(std::string_view text, char decimal, double& value) {
  static constexpr std::array<double, 16> kPowers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const auto negative = static_cast<std::uint64_t>(text.front() == '-');
  const char* const first = text.begin() + negative;
  Digits digits = text.size() > 8 ? scan_few_digits(first, decimal) : Digits{};
  if (digits.count == 0) digits = scan_digits(first, decimal);
  if (digits.count == 0 || digits.count >= kPowers.size()) return nullptr;
  const double size =
      static_cast<double>(static_cast<std::int64_t>(digits.value)) / kPowers[digits.places];
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | negative << 63);
  return digits.end;
}

/// A number as programs and spreadsheets write it: 1e-3, +4, 1,234.5, 1 234, $5, (5), 12%, inf.
/// `decimal` is a point or a comma; the other may group thousands. The text has no padding.
std::optional<double> parse_number(std::string_view text, char decimal = '.');

/// Those of the words that are numbers, to the precision at which they match a cell.
std::vector<float> listed_numbers(std::span<const std::string> words);

/// The shortest text that reads back as `value`, without an exponent for whole numbers.
std::string spell_number(double value);

}  // namespace shoal::data
