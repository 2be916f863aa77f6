#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "cli/arguments.h"
#include "shoal/train.h"

namespace shoal::cli {

/// Notes and progress on standard error, and Ctrl-C.
class Console {
 public:
  explicit Console(const Arguments& arguments);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear_bar(); }

  void note(std::string_view text);
  void clear_bar();

  /// From this call on, the first Ctrl-C asks training to stop and the second ends the program.
  FitControl control();

 private:
  void show(const Progress& progress);

  const Arguments& arguments_;
  bool terminal_;
  bool bar_shown_ = false;
  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point next_update_;
};

/// A user's text for a line of output: control characters are escaped.
std::string printable(std::string_view text);

}  // namespace shoal::cli
