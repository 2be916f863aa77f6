#include "data/csv_fields.h"

#include <fmt/format.h>
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "data/limits.h"
#include "data/text_source.h"

namespace shoal::data {
namespace {

constexpr auto kNowhere = std::string_view::npos;

constexpr std::ptrdiff_t kSpan = 16;

/// A bit for each of the next kSpan characters, set where it is one of `wanted`. The baseline's
/// vectors are wide enough: most fields are shorter.
template <class... Char>
std::uint64_t places_of(const char* text, Char... wanted) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::Full128<std::int8_t> bytes;
  const auto span = hn::LoadU(bytes, reinterpret_cast<const std::int8_t*>(text));
  auto found = hn::FirstN(bytes, 0);
  ((found = hn::Or(found, hn::Eq(span, hn::Set(bytes, static_cast<std::int8_t>(wanted))))), ...);
  std::uint64_t bits = 0;
  hn::StoreMaskBits(bytes, found, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// The first line end or one of `stops`. The text ends in a line end.
template <class... Char>
HWY_INLINE const char* find_stop(const char* from, const char* end, Char... stops) {
  for (; end - from >= kSpan; from += kSpan) {
    if (const std::uint64_t bits = places_of(from, '\n', '\r', stops...); bits != 0)
      return from + std::countr_zero(bits);
  }
  while (!is_line_end(*from) && ((*from != stops) && ...)) ++from;
  return from;
}

template <class Visit>
void for_each_quote(std::string_view text, const Visit& visit) {
  std::size_t first = 0;
  for (; first + 4 * kSpan <= text.size(); first += 4 * kSpan) {
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < 4 * kSpan; at += kSpan)
      bits |= places_of(&text[first + at], '"') << at;
    for (; bits != 0; bits &= bits - 1)
      visit(first + static_cast<std::size_t>(std::countr_zero(bits)));
  }
  for (; first < text.size(); ++first) {
    if (text[first] == '"') visit(first);
  }
}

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

/// Calls `visit(from, to)` for the text before each quoted field, back to the last. Returns whether
/// a quote is still open at the end.
template <class Visit>
bool walk_between_quotes(std::string_view text, char separator, const Visit& visit) {
  bool open = false;
  std::size_t outside = 0;
  for_each_quote(text, [&](std::size_t at) {
    if (open) {
      open = false;
      outside = at + 1;
    } else if (at == outside || starts_field(text, at, separator)) {  // "" closes and opens again
      open = true;
      visit(outside, at);
    }
  });
  return open;
}

[[noreturn]] void refuse_long_field(std::size_t line) {
  throw TextFault{line,
                  fmt::format("a field is longer than the limit of {} MiB", kMaxFieldBytes >> 20)};
}

}  // namespace

HWY_INLINE const char* FieldReader::bare_end(const char* from) const {
  return find_stop(from, end_, separator_, separator_ == ' ' ? '\t' : separator_);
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
  unquoted_.clear();
  while (is_padding(*at_)) ++at_;
  if (*at_ == '"') {
    // Most quoted fields hold no quote and no line end, and need no copy.
    const std::string_view inside(at_ + 1, find_stop(at_ + 1, end_, '"'));
    const bool simple = *inside.end() == '"' && inside.size() <= kMaxFieldBytes;
    return simple && finish_at(inside.end() + 1) ? inside : next_quoted();
  }
  const std::string_view field(at_, bare_end(at_));
  if (field.size() > kMaxFieldBytes) refuse_long_field(line_);
  finish_at(field.end());
  // Nothing in ASCII above a space is trimmed.
  const auto firm = [](char c) { return static_cast<signed char>(c) > ' '; };
  return !field.empty() && firm(field.front()) && firm(field.back()) ? field : trim(field);
}

std::string_view FieldReader::next_quoted() {
  const std::string_view rest(at_, end_);
  const std::size_t first_line = line_;
  const std::size_t closing = closing_quote(rest, 0);
  if (closing == kNowhere) throw TextFault{first_line, "a quote opens here and never closes"};
  const std::string_view inside = rest.substr(1, closing - 1);
  if (inside.size() > kMaxFieldBytes) refuse_long_field(first_line);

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
  if (!walk_between_quotes(text, separator, [](auto... /*range*/) {})) return text.size();
  std::size_t length = 0;
  walk_between_quotes(text, separator, [&](std::size_t from, std::size_t to) {
    const std::size_t line_end = text.substr(from, to - from).find_last_of("\r\n");
    if (line_end != kNowhere) length = from + line_end + 1;
  });
  return length;
}

}  // namespace shoal::data
