#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shoal/shoal.h"

namespace shoal::test {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

/// A fresh folder that goes with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

DataFile read_text(std::string_view text, const ReadOptions& options = {});

/// The rows of a table, with "|" between cells. Names, if there are any, come first.
Texts spell_rows(const Table& table);

/// The message of the error that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

/// Seeded rows of three numbers and a colour. The target is a class or a number that depends on
/// all.
Dataset make_rows(std::size_t rows, Task task, unsigned seed = 1);

Table numbers(const std::vector<double>& values, const std::string& name = "");
Table words(const Texts& values, const std::string& name = "");

/// A small, quick network.
Options quick_options();

}  // namespace shoal::test
