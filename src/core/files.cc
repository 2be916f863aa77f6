#include "core/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "shoal/error.h"

namespace shoal {

namespace fs = std::filesystem;

std::error_code last_system_error() { return {errno, std::generic_category()}; }

std::string read_bytes(const fs::path& path) {
  std::error_code code;
  const std::uintmax_t size = fs::file_size(path, code);
  if (code) throw FileError("read", path, code);
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw FileError("read", path, last_system_error());
  return bytes;
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), destination_(path_) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (path_.empty() || (exists && !S_ISREG(existing.st_mode))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  if (exists && access(path_.c_str(), W_OK) != 0) fail();
  if (exists) destination_ = fs::canonical(path_);

  temporary_ =
      destination_.parent_path() / fmt::format(".shoal-{:08x}.tmp", std::random_device{}());
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  if (exists) fchmod(descriptor_, existing.st_mode);
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  temporary_.clear();
}

void AtomicFile::fail() const { throw FileError("write", path_, last_system_error()); }

void check_writable(const fs::path& path) {
  // Opening a pipe would tell its reader that the data has ended.
  if (std::error_code ignored; !fs::is_fifo(path, ignored)) const AtomicFile trial(path);
}

}  // namespace shoal
