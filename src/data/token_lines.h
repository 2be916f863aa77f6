#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/buffer.h"
#include "data/text_source.h"

namespace shoal::data {

/// Splits a line at blanks. A # starts a comment.
void split_tokens(std::string_view line, std::vector<std::string_view>& tokens);

/// The lines of a source that hold any tokens.
class TokenLines {
 public:
  explicit TokenLines(TextSource& source) : source_(source) {}

  /// Moves to the next line, or returns false at the end.
  bool next();
  /// The same for any line, which is not split.
  std::optional<std::string_view> next_text();
  [[nodiscard]] const std::vector<std::string_view>& tokens() const { return tokens_; }
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Both throw DataError with the file and the line.
  [[nodiscard]] double number(std::string_view token) const;
  [[noreturn]] void fail(std::string_view message) const;

 private:
  TextSource& source_;
  Buffer<char> chunk_;
  std::string_view rest_;
  std::vector<std::string_view> tokens_;
  std::size_t line_ = 0;
};

}  // namespace shoal::data
