#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace shoal {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Without blanks, line ends and no-break spaces at either end.
std::string_view trim(std::string_view text);

/// Changes ASCII letters only, whatever the locale.
std::string lowercase(std::string_view text);

bool is_utf8(std::string_view text);

/// A user's text for a message: in quotes, cut short, and with control characters escaped.
std::string quote(std::string_view text);

/// The first few texts, as they are or in quotes, and how many more there are.
std::string list_some(std::span<const std::string> texts, std::size_t most = 8);
std::string quote_some(std::span<const std::string> texts, std::size_t most = 8);

/// "1 row", "1,234 rows".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace shoal
