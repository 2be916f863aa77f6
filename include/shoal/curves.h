#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "shoal/options.h"
#include "shoal/read.h"
#include "shoal/table.h"

namespace shoal {

enum class CurveForm : std::uint8_t { wide, long_form, ucr };

enum class StepNaming : std::uint8_t { times, counts, words };

inline constexpr const char* kBlockColumn = "window block";

/// How a CSV file holds curves. What is left empty is worked out from the file. Columns are names,
/// or numbers from 1.
struct CurveLayout {
  /// Wide has a row for each case, long a row for each step, and UCR is wide with the label first.
  Auto<CurveForm> form{};
  /// Columns that hold one value for each case, such as targets and covariates.
  std::vector<std::string> scalars{};
  /// Columns that are neither curves nor need to be constant within a case.
  std::vector<std::string> ignored{};

  /// The long form's columns.
  std::string case_column{};
  std::string time_column{};
  std::vector<std::string> channels{};
  /// If not 0, the long form's recordings are cut into windows of this many rows, `stride` apart.
  std::size_t window = 0;
  std::size_t stride = 0;
  /// Whether the windows come in groups that share no rows, in the column kBlockColumn.
  bool blocks = false;

  /// The wide form's steps in training, by which a later file is known and checked: their number,
  /// what their names say, and those names, of which a few will do if they hold numbers.
  std::size_t steps = 0;
  StepNaming naming = StepNaming::times;
  std::vector<std::string> step_names{};

  std::vector<std::string> missing_words{};
  Auto<DateOrder> date_order{};
};

/// Cases that each have the same channels, sampled at some steps. NaN is a missing value.
struct Curves {
  struct Case {
    Numbers values;                 // the first channel's steps
    std::ptrdiff_t channel_stride;  // in bytes
    std::size_t steps;
    const double* times = nullptr;  // in any order
  };

  std::size_t channels = 0;
  std::vector<Case> cases{};
  std::vector<std::string> channel_names{};
  /// Whether the times are seconds since 1970, which count from each case's start.
  bool dated = false;
  CurveLayout layout{};
  /// Names a case in messages, if "case 7" is not enough.
  std::function<std::string(std::size_t)> namer{};
  std::shared_ptr<const void> owner{};  // null for memory that the caller keeps alive

  /// Borrows `values[case][channel][step]`, and one grid of `times` if there is one.
  template <class T>
  static Curves view(const T* values, std::size_t cases, std::size_t channels, std::size_t steps,
                     const double* times = nullptr) {
    Curves curves{channels};
    for (std::size_t i = 0; i < cases; ++i) {
      curves.cases.push_back({Numbers::at(values + i * channels * steps),
                              static_cast<std::ptrdiff_t>(steps * sizeof(T)), steps, times});
    }
    return curves;
  }

  /// Copies a channel's `steps` values.
  void read(std::size_t index, std::size_t channel, double* to) const;
  [[nodiscard]] std::string describe(std::size_t index) const;
  [[nodiscard]] std::string describe_channel(std::size_t channel) const;
};

/// Reads a .ts, UCR or CSV file of curves, as a table with a row for each case. A CSV file's
/// target is the scalar named target, label, class or y, or else the only one if the layout lists
/// none.
DataFile read_curves(const std::filesystem::path& path, const CurveLayout& layout = {},
                     ReadOptions options = {});

/// The same for a file that is already read. `path` only tells a UCR file by its extension.
DataFile as_curves(DataFile file, const std::filesystem::path& path, CurveLayout layout);

struct Window {
  std::size_t start;
  std::size_t block;
};

/// Windows of `size` steps over a recording. A stride of 0 is half the size. With `blocks`, the
/// recording is first cut into up to 20 blocks, and no window crosses into another.
std::vector<Window> plan_windows(std::size_t steps, std::size_t size, std::size_t stride,
                                 bool blocks);

/// What a model of curves makes of each moment and each frequency. A basis lacks one or the other.
struct CurveProfile {
  std::size_t channels = 0;
  std::size_t units = 0;
  std::vector<double> times{};
  std::vector<double> over_time{};  // [channel][unit][time]
  std::vector<double> frequencies{};
  std::vector<double> over_frequency{};  // [channel][unit][frequency]
  std::vector<double> thresholds{};      // [unit]
};

}  // namespace shoal
