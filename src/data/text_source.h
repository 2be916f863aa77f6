#pragma once

#include <iconv.h>
#include <zlib.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/buffer.h"

namespace shoal::data {

/// The text of a file or of standard input, unzipped and in UTF-8, a chunk at a time.
class TextSource {
 public:
  /// The length of the whole rows that `text` starts with.
  using WholeRows = std::function<std::size_t(std::string_view text)>;

  TextSource(const std::filesystem::path& path, const std::string& encoding);

  /// For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// The start of the text that is not consumed: up to 16 MiB, in any state.
  [[nodiscard]] std::string_view start() const {
    return {head_.data() + consumed_, head_.size() - consumed_};
  }
  /// The whole lines of that.
  [[nodiscard]] std::string_view preview() const;
  /// Whether the text goes on past its preview.
  [[nodiscard]] bool large() const { return large_; }
  void skip(std::size_t bytes) { consumed_ += bytes; }

  /// Fills `chunk` with whole rows, about `bytes` of them, that end in a line end. It is left empty
  /// at the end of the text. Returns false if one row is longer than the limit.
  bool next(Buffer<char>& chunk, std::size_t bytes, const WholeRows& whole_rows);

 private:
  void append(Buffer<char>& text, std::size_t bytes);
  void append_decoded(Buffer<char>& text, std::size_t bytes);
  void append_raw(Buffer<char>& text, std::size_t bytes);

  std::string name_;
  std::string encoding_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_{nullptr, gzclose};
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
  Buffer<char> undecoded_;
  Buffer<char> head_;
  std::size_t consumed_ = 0;
  Buffer<char> pending_;  // the start of a row that the last chunk could not finish
  bool large_ = false;
  bool exhausted_ = false;
};

/// `WholeRows` for text without quoting. It never parts a carriage return from its line feed.
std::size_t whole_lines(std::string_view text);

/// Takes the first line off `text`, which ends in a line end.
std::string_view take_line(std::string_view& text);

}  // namespace shoal::data
