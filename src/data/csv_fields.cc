#include "data/csv_fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "data/limits.h"
#include "data/text_source.h"

namespace shoal::data {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// The quote that closes the one at `opening`.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != kNowhere && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

bool starts_field(std::string_view text, std::size_t at, char separator) {
  for (; at > 0; --at) {
    const char before = text[at - 1];
    if (before == separator || is_line_end(before) || (separator == ' ' && is_blank(before)))
      return true;
    if (!is_blank(before)) return false;
  }
  return true;
}

void check_length(std::string_view field, std::size_t line) {
  if (field.size() <= kMaxFieldBytes) return;
  throw TextFault{line,
                  fmt::format("a field is longer than the limit of {} MiB", kMaxFieldBytes >> 20)};
}

}  // namespace

const char* FieldReader::bare_end(const char* from) const {
  const char other = separator_ == ' ' ? '\t' : separator_;
  while (*from != separator_ && *from != other && !is_line_end(*from)) ++from;
  return from;
}

bool FieldReader::finish_slowly_at(const char* end) {
  const char* after = end;
  while (is_padding(*after)) ++after;
  if (is_line_end(*after)) {
    at_ = after + (*after == '\r' && after + 1 < end_ && after[1] == '\n' ? 2 : 1);
    ++line_;
  } else if (separator_ == ' ' ? after != end : *after == separator_) {
    at_ = separator_ == ' ' ? after : after + 1;
  } else {
    return false;
  }
  row_ended_ = is_line_end(*after);
  return true;
}

std::string_view FieldReader::next() {
  while (is_padding(*at_)) ++at_;
  if (*at_ == '"') return next_quoted();
  const std::string_view field(at_, bare_end(at_));
  check_length(field, line_);
  finish_at(field.end());
  return trim(field);
}

std::string_view FieldReader::next_quoted() {
  const std::string_view rest(at_, end_);
  const std::size_t first_line = line_;
  const std::size_t closing = closing_quote(rest, 0);
  if (closing == kNowhere) throw TextFault{first_line, "a quote opens here and never closes"};
  const std::string_view inside = rest.substr(1, closing - 1);
  check_length(inside, first_line);

  unquoted_.clear();
  for (std::size_t i = 0; i < inside.size(); ++i) {
    unquoted_ += inside[i];
    if (inside[i] == '"') ++i;
    if (inside[i] == '\n' || (inside[i] == '\r' && rest[i + 2] != '\n')) ++line_;
  }
  const char* const after = at_ + closing + 1;
  if (finish_at(after)) return unquoted_;

  // Text may follow the quotes, as in `"Big" Joe`. Across lines, a lost quote has swallowed rows.
  if (line_ != first_line)
    throw TextFault{first_line, "a quote opens here and closes in the middle of a later field"};
  const std::string_view tail(after, bare_end(after));
  finish_at(tail.end());
  return trim(unquoted_.append(tail));
}

std::size_t whole_rows(std::string_view text, char separator) {
  text = text.substr(0, whole_lines(text));
  std::size_t length = 0;
  std::size_t outside = 0;  // where the last quoted field ended
  for (std::size_t at = text.find('"'); at != kNowhere; at = text.find('"', at + 1)) {
    if (!starts_field(text, at, separator)) continue;
    const std::size_t line_end = text.substr(outside, at - outside).find_last_of("\r\n");
    if (line_end != kNowhere) length = outside + line_end + 1;
    outside = at = closing_quote(text, at);
    if (at == kNowhere) return length;
  }
  return text.size();
}

}  // namespace shoal::data
