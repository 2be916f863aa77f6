#include "data/token_lines.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "data/limits.h"
#include "data/numbers.h"
#include "shoal/error.h"

namespace shoal::data {

void split_tokens(std::string_view line, std::vector<std::string_view>& tokens) {
  tokens.clear();
  line = line.substr(0, line.find('#'));
  for (const auto* at = line.begin();
       (at = std::find_if_not(at, line.end(), is_blank)) != line.end();) {
    at = tokens.emplace_back(at, std::find_if(at, line.end(), is_blank)).end();
  }
}

std::optional<std::string_view> TokenLines::next_text() {
  ++line_;
  if (rest_.empty()) {
    if (!source_.next(chunk_, std::size_t{1} << 20, whole_lines)) {
      fail(fmt::format("this line is longer than the limit of {} MiB", kMaxRowBytes >> 20));
    }
    if (chunk_.empty()) return std::nullopt;
    rest_ = {chunk_.data(), chunk_.size()};
  }
  return take_line(rest_);
}

bool TokenLines::next() {
  for (tokens_.clear(); tokens_.empty();) {
    const auto text = next_text();
    if (!text) return false;
    split_tokens(*text, tokens_);
  }
  return true;
}

double TokenLines::number(std::string_view token) const {
  const auto value = parse_number(token);
  if (!value) fail(quote(token) + " is not a number");
  return *value;
}

void TokenLines::fail(std::string_view message) const {
  throw DataError(fmt::format("{}, line {}: {}", source_.name(), line_, message));
}

}  // namespace shoal::data
