#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace shoal::data {

/// Spellings that mean a missing value wherever they stand: "", NA, N/A, NaN, null, ? and the like.
bool is_missing(std::string_view word);

/// Spellings that mean one among numbers, but may be a level or a class: None, -, unknown, #DIV/0!.
bool is_missing_number(std::string_view word);

struct Boolean {
  bool value;
  /// true/false is family 0. Others are yes/no, y/n, t/f and on/off.
  int family;
};

std::optional<Boolean> parse_boolean(std::string_view word);

/// What identifies a level or a class, whoever wrote the file: "+1", "1.0", "True" and the number 1
/// share a key. Fractions count to the precision of a float.
std::string level_key(std::string_view word);
std::string level_key(double number);

}  // namespace shoal::data
