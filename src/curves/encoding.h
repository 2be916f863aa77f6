#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/names.h"
#include "curves/projector.h"
#include "shoal/curves.h"

namespace shoal::curves {

/// Steps map each case to [0, 1], and numbers stay as they are. Dates count from a case's start,
/// and so do a clock's numbers.
enum class Axis : std::uint8_t { steps, numbers, dates, clock };

constexpr auto names(Axis /*tag*/) { return name_list("steps", "numbers", "dates", "clock"); }

inline constexpr std::size_t kMostFunctions = 512;  // for any basis but quadrature

/// What training learned about the curves. Their inputs are each channel's coefficients, then each
/// channel's bands, then the length.
struct Encoding {
  std::size_t channels = 0;
  std::vector<std::string> channel_names{};
  std::vector<std::string> missing_words{};
  CurveLayout layout{};

  Axis axis = Axis::steps;
  double begin = 0;
  double end = 1;
  /// The times that all training cases shared, which serve later cases that come without any.
  std::vector<double> grid{};
  /// Whether missing values at the end of a case without times make it shorter.
  bool padded = false;
  bool has_length = false;

  Basis basis = Basis::cosine;
  CoefficientScaling scaling = CoefficientScaling::shared;
  std::size_t functions = 0;
  std::size_t bands = 0;
  /// The usual time between two samples, and for each channel a power that counts as none.
  double spacing = 1;
  std::vector<double> floors{};

  /// An input is (measure - center) * scale.
  std::vector<double> centers{};
  std::vector<double> scales{};

  [[nodiscard]] std::size_t first_band() const { return channels * functions; }
  [[nodiscard]] std::size_t width() const {
    return channels * (functions + bands) + (has_length ? 1 : 0);
  }
};

/// How many cases one thread should take at a time: few if they are long, so that all have work.
std::size_t cases_per_task(const Curves& curves);

/// Turns cases into inputs of the network. Threads may share it.
class CurveEncoder {
 public:
  explicit CurveEncoder(Encoding about);

  [[nodiscard]] const Encoding& about() const { return about_; }
  /// Null for a spectrum alone.
  [[nodiscard]] const OrthonormalBasis* basis() const {
    return projection_ ? &projection_->basis : nullptr;
  }

  /// Returns `about().width()` measures for each of the cases, with the bands as plain powers.
  /// Throws DataError for curves that do not fit.
  [[nodiscard]] std::vector<double> measure(const Curves& given,
                                            std::span<const double> cases) const;

  /// Writes each case's inputs, `stride` floats after the last's.
  void encode(const Curves& curves, std::span<const double> cases, float* inputs,
              std::size_t stride) const;

 private:
  Encoding about_;
  std::optional<Projection> projection_;
};

/// Replaces the powers among one case's measures by their logarithms.
void take_logarithms(const Encoding& about, std::span<double> measures);

}  // namespace shoal::curves
