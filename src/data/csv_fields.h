#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "core/text.h"

namespace shoal::data {

/// A fault in a chunk of text. `line` counts from 0 at the chunk's start.
struct TextFault : std::exception {
  TextFault(std::size_t at, std::string text) : line(at), message(std::move(text)) {}
  [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

  std::size_t line;
  std::string message;
};

/// Splits text, which ends in a line end, into fields as RFC 4180 does. Padding around a field is
/// dropped, and a quote counts only at the start of one. A space as separator is any run of blanks.
class FieldReader {
 public:
  FieldReader(std::string_view text, char separator)
      : at_(text.data()), end_(text.data() + text.size()), separator_(separator) {}

  [[nodiscard]] bool done() const { return at_ == end_; }
  [[nodiscard]] bool row_ended() const { return row_ended_; }
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] const char* position() const { return at_; }

  /// The text lasts until the next call. Throws TextFault.
  std::string_view next();

  /// Whether eight bytes can be read from the start of the last field.
  [[nodiscard]] bool padded() const { return unquoted_.empty() && end_ - at_ >= 8; }

  /// For a caller that has read the field itself: moves past it, if it ends at `end`.
  bool finish_at(const char* end) {
    if (*end == separator_ && separator_ != ' ') {
      at_ = end + 1;
      row_ended_ = false;
      return true;
    }
    if (*end == '\n') {
      at_ = end + 1;
      ++line_;
      return row_ended_ = true;
    }
    return finish_slowly_at(end);
  }

 private:
  [[nodiscard]] bool is_padding(char c) const {
    return is_blank(c) && (c != separator_ || c == ' ');
  }
  [[nodiscard]] const char* bare_end(const char* from) const;
  bool finish_slowly_at(const char* end);
  std::string_view next_quoted();

  const char* at_;
  const char* end_;
  char separator_;
  bool row_ended_ = true;
  std::size_t line_ = 0;
  std::string unquoted_;
};

/// The length of the whole rows that `text` starts with. Line ends inside quotes end no row.
std::size_t whole_rows(std::string_view text, char separator);

}  // namespace shoal::data
