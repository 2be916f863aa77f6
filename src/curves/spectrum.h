#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace shoal::curves {

/// The edge below band `band` of `bands`, in cycles a step. Low bands are narrower.
double band_edge(double band, std::size_t bands);

/// A signal's power density in bands from 0 to half a cycle a step, for one thread.
class Spectrum {
 public:
  Spectrum();
  Spectrum(const Spectrum&) = delete;
  Spectrum& operator=(const Spectrum&) = delete;
  ~Spectrum();

  /// The signal is read every `spacing` from its first time on, along straight lines between its
  /// samples.
  void measure(std::span<const double> times, std::span<const double> samples, double spacing,
               std::span<double> powers);

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace shoal::curves
