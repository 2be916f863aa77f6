#include "curves/spectrum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <unsupported/Eigen/FFT>
#include <vector>

namespace shoal::curves {
namespace {

void resample(std::span<const double> times, std::span<const double> samples, double spacing,
              std::vector<double>& signal) {
  // A case far sparser than those of training would be nearly all invention, at any cost in memory.
  const double steps = std::min(std::round((times.back() - times.front()) / spacing),
                                64.0 * static_cast<double>(times.size()));
  signal.assign(static_cast<std::size_t>(steps) + 1, samples.back());
  for (std::size_t i = 0, next = 1; i < signal.size(); ++i) {
    const double time = times.front() + static_cast<double>(i) * spacing;
    while (next < times.size() && times[next] <= time) ++next;
    if (next == times.size()) break;
    signal[i] = std::lerp(samples[next - 1], samples[next],
                          (time - times[next - 1]) / (times[next] - times[next - 1]));
  }
}

}  // namespace

double band_edge(double band, std::size_t bands) {
  const double share = band / static_cast<double>(bands);
  return share * std::sqrt(share) / 2;
}

struct Spectrum::Work {
  Eigen::FFT<double> fft{{}, Eigen::FFT<double>::HalfSpectrum};
  std::vector<double> signal;
  std::vector<double> taper;  // half a sine, with a sum of squares of 1
  std::vector<std::complex<double>> bins;
};

Spectrum::Spectrum() : work_(std::make_unique<Work>()) {}
Spectrum::~Spectrum() = default;

void Spectrum::measure(std::span<const double> times, std::span<const double> samples,
                       double spacing, std::span<double> powers) {
  auto& [fft, signal, taper, bins] = *work_;
  resample(times, samples, spacing, signal);
  const auto steps = static_cast<double>(signal.size());
  if (taper.size() != signal.size()) {
    taper.resize(signal.size());
    for (double step = 0.5; double& factor : taper)
      factor = std::sqrt(2 / steps) * std::sin(std::numbers::pi * step++ / steps);
  }
  const double mean = std::accumulate(signal.begin(), signal.end(), 0.0) / steps;
  for (std::size_t i = 0; i < signal.size(); ++i) signal[i] = (signal[i] - mean) * taper[i];
  signal.resize(std::max<std::size_t>(4, std::bit_ceil(signal.size())));
  fft.fwd(bins, signal);

  // Bin k stands for the frequencies within half a bin of it.
  const auto length = static_cast<double>(signal.size());
  double low = 0.5;
  for (double band = 1; double& power : powers) {
    const double high = band_edge(band++, powers.size()) * length + 0.5;
    double sum = 0;
    for (auto bin = static_cast<std::uint32_t>(low); bin < high; ++bin)
      sum += std::norm(bins[bin]) * (std::min(high, bin + 1.0) - std::max<double>(low, bin));
    power = sum / (high - low);
    low = high;
  }
}

}  // namespace shoal::curves
