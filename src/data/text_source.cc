#include "data/text_source.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

#include "core/files.h"
#include "core/text.h"
#include "data/limits.h"
#include "shoal/error.h"

namespace shoal::data {
namespace {

std::string_view view(const Buffer<char>& text) { return {text.data(), text.size()}; }

}  // namespace

TextSource::TextSource(const std::filesystem::path& path, const std::string& encoding)
    : name_(path == "-" ? "standard input" : path.string()), encoding_(encoding) {
  if (!encoding.empty()) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw OptionError(quote(encoding) + " is not an encoding; `iconv --list` shows their names");
    }
    converter_.reset(converter);
  }
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"));
  if (!file_) throw FileError("read", name_, last_system_error());
  gzbuffer(file_.get(), 1U << 16);

  append_decoded(head_, kMaxRowBytes);
  large_ = !exhausted_;
  if (start().starts_with("\xEF\xBB\xBF")) skip(3);
}

void TextSource::append_raw(Buffer<char>& text, std::size_t bytes) {
  const std::size_t old_size = text.size();
  text.resize(old_size + bytes);
  const std::size_t count = gzfread(text.data() + old_size, 1, bytes, file_.get());
  text.resize(old_size + count);
  int status = Z_OK;
  gzerror(file_.get(), &status);
  if (status == Z_ERRNO) throw FileError("read", name_, last_system_error());
  if (status != Z_OK) throw DataError(name_ + " is a gzip file that is damaged or cut short");
  exhausted_ = count < bytes;
}

void TextSource::append_decoded(Buffer<char>& text, std::size_t bytes) {
  if (exhausted_) return;
  append_raw(converter_ ? undecoded_ : text, bytes);
  if (converter_) {
    char* from = undecoded_.data();
    std::size_t from_size = undecoded_.size();
    std::size_t room = 4 * from_size;
    text.resize(text.size() + room);
    char* to = text.data() + text.size() - room;
    const bool failed = iconv(converter_.get(), &from, &from_size, &to, &room) == SIZE_MAX;
    if (failed && (errno != EINVAL || exhausted_))
      throw DataError(fmt::format("{} is not {} text", name_, encoding_));
    text.resize(text.size() - room);
    undecoded_.erase(undecoded_.begin(), undecoded_.end() - static_cast<std::ptrdiff_t>(from_size));
  }
  if (exhausted_ && !text.empty() && text.back() != '\n') text.push_back('\n');
}

void TextSource::append(Buffer<char>& text, std::size_t bytes) {
  const std::string_view fetched = start().substr(0, bytes);
  if (fetched.empty()) {
    head_ = Buffer<char>();
    consumed_ = 0;
    append_decoded(text, bytes);
  } else {
    text.resize(text.size() + fetched.size());
    std::ranges::copy(fetched, text.end() - std::ssize(fetched));
    skip(fetched.size());
  }
}

std::string_view TextSource::preview() const { return start().substr(0, whole_lines(start())); }

bool TextSource::next(Buffer<char>& chunk, std::size_t bytes, const WholeRows& whole_rows) {
  chunk.resize(pending_.size());
  std::ranges::copy(pending_, chunk.begin());
  for (;; bytes = chunk.size()) {
    append(chunk, bytes);
    const bool last = exhausted_ && start().empty();
    const std::size_t length = last ? chunk.size() : whole_rows(view(chunk));
    if (length > 0 || last) {
      pending_.assign(chunk.begin() + static_cast<std::ptrdiff_t>(length), chunk.end());
      chunk.resize(length);
      return true;
    }
    if (chunk.size() > kMaxRowBytes) return false;
  }
}

std::size_t whole_lines(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text.find_last_of("\r\n") + 1;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_line_end));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

}  // namespace shoal::data
