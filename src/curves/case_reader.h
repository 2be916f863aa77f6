#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "shoal/curves.h"

namespace shoal::curves {

/// The samples that one channel of a case has, at times that rise strictly.
struct Channel {
  std::vector<double> times;
  std::vector<double> values;
};

/// Reads cases on one thread: it sorts their steps, and leaves gaps and repeats out.
class CaseReader {
 public:
  CaseReader(const Curves& curves, std::span<const std::string> missing_words);

  /// Without times, a step's number from 0 is its time. Throws DataError for an empty channel, an
  /// infinity, a value without a time, or two different values at one time.
  std::span<Channel> read(std::size_t index);

  /// The earliest and the latest time of that case, in any channel.
  [[nodiscard]] double first() const { return first_; }
  [[nodiscard]] double last() const { return last_; }
  /// Its earliest time, even if all values are missing there.
  [[nodiscard]] double start() const { return start_; }

 private:
  void tidy(std::size_t index, std::size_t number, Channel& channel) const;

  const Curves& curves_;
  std::vector<float> missing_numbers_;
  std::vector<Channel> channels_;
  double first_ = 0;
  double last_ = 0;
  double start_ = 0;
};

}  // namespace shoal::curves
