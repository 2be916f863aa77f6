#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace shoal {

/// The base of everything that Shoal throws. Messages are written for the end user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An option or a column choice is unknown, out of bounds or at odds with another.
class OptionError : public Error {
 public:
  using Error::Error;
};

/// The rows cannot be used: a bad cell, a wrong shape, an unknown label.
class DataError : public Error {
 public:
  using Error::Error;
};

/// A model file is damaged, foreign or from a newer release.
class ModelError : public Error {
 public:
  using Error::Error;
};

/// The training loss blew up.
class DivergenceError : public Error {
 public:
  using Error::Error;
};

/// The GPU, its driver or Shoal's plug-in for it is missing, too small or at fault.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// `should_stop` ended a call before it had a result.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted before there was a result") {}
};

/// The operating system refused to read or write a file.
class FileError : public Error {
 public:
  FileError(std::string_view action, const std::filesystem::path& path, std::error_code code)
      : Error("cannot " + std::string(action) + " " + path.string() + ": " + code.message()),
        code_(code) {}

  [[nodiscard]] std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

}  // namespace shoal
