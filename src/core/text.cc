#include "core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/json.h"

namespace shoal {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto is_space = [](char c) { return is_blank(c) || is_line_end(c); };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
  try {
    return !Json(text).dump().empty();
  } catch (const Json::type_error&) {
    return false;
  }
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string shown(text.substr(0, kLongest));
  if (text.size() > kLongest) shown += "...";
  return Json(shown).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string list_some(std::span<const std::string> texts, std::size_t most) {
  const std::string list =
      fmt::to_string(fmt::join(texts.first(std::min(most, texts.size())), ", "));
  return texts.size() > most ? fmt::format("{} and {} more", list, texts.size() - most) : list;
}

std::string quote_some(std::span<const std::string> texts, std::size_t most) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts.first(std::min(most, texts.size())), quoted.begin(), quote);
  return list_some(quoted, most);
}

std::string count_of(std::size_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : plural);
}

}  // namespace shoal
