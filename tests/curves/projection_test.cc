#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "curves/projector.h"
#include "curves/spectrum.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

using Reals = std::vector<double>;
using std::numbers::pi;
using testing::DoubleNear;
using testing::Pointwise;

constexpr std::array kSmoothBases{Basis::cosine, Basis::fourier, Basis::legendre,
                                  Basis::walsh,  Basis::bspline, Basis::quadrature};

Reals basis_at(Basis kind, std::size_t size, double place) {
  Reals values(size);
  curves::OrthonormalBasis(kind, size).evaluate(place, values);
  return values;
}

Reals even_places(std::size_t count) {
  Reals places(count);
  for (std::size_t i = 0; i < count; ++i)
    places[i] = static_cast<double>(i) / static_cast<double>(count - 1);
  return places;
}

Reals random_places(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  Reals places{0, 1};
  while (places.size() < count) places.push_back(std::uniform_real_distribution()(random));
  std::ranges::sort(places);
  return places;
}

Reals sampled(const auto& curve, Reals places) {
  for (double& place : places) place = curve(place);
  return places;
}

Reals project(const curves::Projection& projection, const Reals& places, const Reals& samples) {
  Reals coefficients(projection.basis.size());
  curves::Projector projector(projection);
  projector.add(places, samples, coefficients.data());
  projector.flush();
  return coefficients;
}

double wavy(double t) { return std::sin(5 * t) + t * t; }

TEST(Bases, AreOrthonormal) {
  constexpr std::size_t kPoints = 16UZ * 13 * 15;  // the steps of every size fall between points
  for (const Basis kind : kSmoothBases) {
    for (const std::size_t size : {1U, 2U, 3U, 5U, 13U, 16U}) {
      const curves::OrthonormalBasis basis(kind, size);
      Reals gram(size * size);
      Reals values(size);
      for (std::size_t point = 0; point < 2 * kPoints; ++point) {
        // Gauss's two points in each cell.
        const double offset = (point % 2 == 0 ? -0.5 : 0.5) / std::numbers::sqrt3;
        basis.evaluate((std::floor(static_cast<double>(point) / 2) + 0.5 + offset) / kPoints,
                       values);
        for (std::size_t i = 0; i < gram.size(); ++i)
          gram[i] += values[i / size] * values[i % size] / (2 * kPoints);
      }
      for (std::size_t i = 0; i < gram.size(); ++i)
        ASSERT_NEAR(gram[i], i / size == i % size ? 1 : 0, 1e-6)
            << static_cast<int>(kind) << " of size " << size;
    }
  }
}

TEST(Bases, HaveTheirTextbookValues) {
  const double root2 = std::numbers::sqrt2;
  EXPECT_THAT(basis_at(Basis::cosine, 3, 1.0 / 3),
              Pointwise(DoubleNear(1e-12), Reals{1, root2 / 2, -root2 / 2}));
  EXPECT_THAT(basis_at(Basis::fourier, 4, 0.125),
              Pointwise(DoubleNear(1e-12), Reals{1, 1, 1, root2}));
  EXPECT_THAT(basis_at(Basis::legendre, 3, 0.75),
              Pointwise(DoubleNear(1e-12), Reals{1, std::numbers::sqrt3 / 2, -std::sqrt(5) / 8}));
  EXPECT_THAT(basis_at(Basis::quadrature, 4, 0.6), ElementsAre(0, 0, 2, 0));
  // The first cubic B-spline on one span is (1 - t)^3, whose square has the integral 1 / 7.
  EXPECT_NEAR(basis_at(Basis::bspline, 4, 0.5)[0], std::sqrt(7) / 8, 1e-12);
}

TEST(Bases, WalshFunctionNChangesSignNTimes) {
  std::vector<int> changes(11);
  for (int cell = 1; cell < 16; ++cell) {
    const Reals before = basis_at(Basis::walsh, 11, (cell - 0.5) / 16);
    const Reals after = basis_at(Basis::walsh, 11, (cell + 0.5) / 16);
    for (std::size_t i = 0; i < 11; ++i) changes[i] += before[i] != after[i] ? 1 : 0;
  }
  EXPECT_THAT(changes, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}

TEST(Projection, GivesTheIntegralsOfTheCurveOnAnyGrid) {
  constexpr int kPoints = 4800;
  for (const Basis kind : kSmoothBases) {
    const curves::Projection projection(kind, 12);
    Reals integrals(12);
    Reals values(12);
    for (int point = 0; point < kPoints; ++point) {
      projection.basis.evaluate((point + 0.5) / kPoints, values);
      for (std::size_t i = 0; i < 12; ++i)
        integrals[i] += values[i] * wavy((point + 0.5) / kPoints) / kPoints;
    }
    for (const auto& [places, tolerance] : {std::pair{even_places(20), 1e-3},
                                            {random_places(35, 1), 3e-3},
                                            {random_places(2000, 2), 2e-4}})
      EXPECT_THAT(project(projection, places, sampled(wavy, places)),
                  Pointwise(DoubleNear(tolerance), integrals));
  }
}

TEST(Projection, TheMatrixOfASharedGridAgreesWithOneCurveAtATime) {
  const curves::Projection projection(Basis::legendre, 7);
  const Reals places = random_places(23, 3);
  curves::Projector projector(projection);
  std::vector<Reals> together(40, Reals(7));
  const auto curve = [&](std::size_t i) {
    return sampled([=](double t) { return wavy(t * static_cast<double>(i)); }, places);
  };
  for (std::size_t i = 0; i < together.size(); ++i)
    projector.add(places, curve(i), together[i].data());
  projector.flush();
  for (std::size_t i = 0; i < together.size(); ++i)
    EXPECT_THAT(together[i], Pointwise(DoubleNear(1e-12), project(projection, places, curve(i))));
}

TEST(Projection, NoiseOnClusteredSamplesDoesNotGrowInTheGaps) {
  std::mt19937 random(4);
  const auto noise = [&](double /*place*/) { return random() % 2 == 0 ? 1.0 : -1.0; };
  for (unsigned seed = 0; seed < 50; ++seed) {
    const Reals places = sampled([](double t) { return 0.5 + std::pow(2 * t - 1, 7) * 0.7; },
                                 random_places(2 + seed % 9, seed));
    const Reals coefficients = project({Basis::quadrature, 100}, places, sampled(noise, places));
    for (const double coefficient : coefficients) ASSERT_LT(std::abs(coefficient) * 10, 2.5);
  }
}

TEST(Projection, OneSampleIsALevelCurve) {
  EXPECT_THAT(project({Basis::cosine, 3}, {0.3}, {5}), Pointwise(DoubleNear(1e-9), Reals{5, 0, 0}));
}

TEST(Spectrum, ASineHasItsPowerInItsBandAtAnyPhase) {
  Reals times(256);
  std::ranges::iota(times, 0);
  const double frequency = curves::band_edge(10.5, 16);
  for (const double phase : {0.0, 1.0, 2.5}) {
    Reals powers(16);
    curves::Spectrum().measure(
        times,
        sampled([=](double t) { return 7 + 3 * std::sin(2 * pi * frequency * t + phase); }, times),
        1, powers);
    // A sine of amplitude 3 has the variance 4.5, half of it at negative frequencies.
    EXPECT_NEAR(powers[10] * (curves::band_edge(11, 16) - curves::band_edge(10, 16)), 2.25, 0.01);
    EXPECT_LT(powers[5] + powers[14], 1e-4 * powers[10]);
  }
}

TEST(Windows, OfDifferentBlocksShareNoStep) {
  const std::vector<Window> windows = plan_windows(1003, 20, 3, true);
  EXPECT_EQ(windows.back().block, 11U);
  for (std::size_t i = 1; i < windows.size(); ++i)
    EXPECT_GE(windows[i].start - windows[i - 1].start,
              windows[i].block == windows[i - 1].block ? 3U : 20U);
  EXPECT_LE(windows.back().start + 20, 1003U);
  EXPECT_EQ(plan_windows(100, 20, 0, false).size(), 9U);
}

}  // namespace
}  // namespace shoal::test
