#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shoal/curves.h"
#include "shoal/dataset.h"
#include "shoal/options.h"
#include "shoal/read.h"

namespace shoal::cli {

inline constexpr int kFailed = 1;
inline constexpr int kWrongUsage = 2;

/// What the user asked for. Lists of columns are as typed, so an entry may still hold commas.
struct Arguments {
  void (*command)(const Arguments&) = nullptr;

  std::filesystem::path data;
  std::filesystem::path model;
  std::filesystem::path output;
  std::filesystem::path validation;

  ReadOptions reading;
  ColumnRoles roles;
  CurveLayout curves;  // its scalars are the covariates
  std::vector<std::string> keep;
  Auto<Task> task;
  bool literal_labels = false;

  Options options;
  /// For each option that was given, its flag.
  std::map<std::string, std::string, std::less<>> given;

  bool json = false;
  bool probabilities = false;
  bool weight_functions = false;
  bool sensitivity = false;
  std::string example = "pumps";
  std::size_t folds = 5;
  std::size_t rows = 5000;
  double noise = 0.01;
};

/// Gives an exit status instead if there is nothing more to do, as after --help or a mistake.
std::variant<Arguments, int> parse_arguments(int count, const char* const* words);

}  // namespace shoal::cli
