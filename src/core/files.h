#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace shoal {

std::error_code last_system_error();

std::string read_bytes(const std::filesystem::path& path);

/// Writes beside `path` and takes its place on `commit`, so that a failure loses no earlier file.
/// A symbolic link is followed, and a device or pipe is written directly.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path destination_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

/// Throws the FileError that writing `path` would, without changing it.
void check_writable(const std::filesystem::path& path);

}  // namespace shoal
