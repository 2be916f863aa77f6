#include "cli/option_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.h"

namespace shoal::cli {
namespace {

Json parse_number(std::string_view text) {
  std::int64_t whole = 0;
  if (const auto [end, error] = std::from_chars(text.begin(), text.end(), whole);
      error == std::errc{} && end == text.end())
    return whole;
  double real = 0;
  if (const auto [end, error] = std::from_chars(text.begin(), text.end(), real);
      error != std::errc{} || end != text.end())
    return text;
  return real == std::trunc(real) && std::abs(real) < 1e15 ? Json(static_cast<std::int64_t>(real))
                                                           : Json(real);
}

/// "spam=5,ham=1". A label may hold an equals sign itself, as ">=50K" does.
Json parse_class_weights(const std::string& text) {
  Json weights = Json::object();
  for (const std::string& pair : split_commas(text)) {
    const std::size_t mark = pair.find_last_of("=:");
    if (mark == std::string::npos) return text;
    weights[pair.substr(0, mark)] = parse_number(std::string_view(pair).substr(mark + 1));
  }
  return weights;
}

}  // namespace

std::string flag_for(std::string_view option) {
  std::string flag = fmt::format("--{}", option);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::vector<std::string> split_commas(std::string_view text) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    parts.emplace_back(trim(part));
  }
  return parts;
}

Json parse_option_text(const OptionSpec& spec, const std::string& text) {
  using enum OptionSpec::Type;
  if (spec.type == words) return split_commas(text);
  if (spec.type == choice || text == "auto") return text;
  if (text == "none" && spec.empty == OptionSpec::Empty::none) return nullptr;
  if (spec.type == class_weights) return parse_class_weights(text);
  if (spec.type != sizes && (spec.type != ramp || !text.contains(','))) return parse_number(text);
  Json list = Json::array();
  for (const std::string& size : split_commas(text == "none" ? "" : text))
    list.push_back(parse_number(size));
  return list;
}

std::string option_text(const Json& value) {
  if (value.is_string()) return value;
  return value.is_null() ? "none" : value.dump();
}

}  // namespace shoal::cli
