// The swarm paper's experiment: a 1-10-1 network on 101 points, by a serial scalar loop, on the CPU
// and, with the argument "cuda", on the GPU. With a number it prints the loop's rate alone.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "shoal/shoal.h"

namespace {

constexpr std::size_t kUnits = 10;
constexpr std::size_t kRuns = 20;

struct Points {
  Points(std::size_t count, double first) {
    for (std::size_t i = 0; i < count; ++i) {
      const double at = first + 0.08 * static_cast<double>(i);
      x.push_back(static_cast<float>(at));
      y.push_back(static_cast<float>(1.1 * (1 - at + 2 * at * at) * std::exp(-at * at / 2)));
    }
  }

  [[nodiscard]] shoal::Dataset rows() const {
    return {shoal::Table::view(x.data(), x.size()), shoal::Table::view(y.data(), y.size())};
  }

  std::vector<float> x;
  std::vector<float> y;
};

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The paper's baseline, as anyone would first write it. Returns particles a second.
double serial_rate(const Points& points, std::size_t particles) {
  using Weights = std::array<float, 3 * kUnits + 1>;
  struct Particle {
    Weights position, velocity, best;
    float fitness = 1e30F;
  };
  std::minstd_rand random;
  std::uniform_real_distribution<float> uniform;
  std::vector<Particle> swarm(particles);
  for (Particle& particle : swarm) {
    std::ranges::generate(particle.position, [&] { return 4 * uniform(random) - 2; });
    particle.best = particle.position;
  }
  const std::size_t iterations = std::clamp<std::size_t>(100'000 / particles, 2, 1000);
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
    const Weights leader = std::ranges::min_element(swarm, {}, &Particle::fitness)->best;
    const float inertia = 0.9F - 0.0005F * static_cast<float>(iteration);
    for (auto& [w, velocity, best, fitness] : swarm) {
      for (std::size_t i = 0; i < w.size(); ++i) {
        const float pull =
            uniform(random) * (best[i] - w[i]) + uniform(random) * (leader[i] - w[i]);
        velocity[i] = std::clamp(inertia * velocity[i] + 2.05F * pull, -1.0F, 1.0F);
        w[i] = std::clamp(w[i] + velocity[i], -2.0F, 2.0F);
      }
      float squares = 0;
      for (std::size_t row = 0; row < points.x.size(); ++row) {
        float error = w.back() - points.y[row];
        for (std::size_t unit = 0; unit < kUnits; ++unit)
          error += w[2 * kUnits + unit] *
                   (2 / (1 + std::exp(-w[unit] * points.x[row] - w[kUnits + unit])) - 1);
        squares += error * error;
      }
      if (squares < fitness) best = w;
      fitness = std::min(fitness, squares);
    }
  }
  return static_cast<double>(iterations * particles) / seconds_since(start);
}

struct Runs {
  double rate = 0;             // particles a second in the fastest whole fit
  std::vector<double> errors;  // on the test points, rising

  [[nodiscard]] std::string cells(double serial) const {
    const double middle = std::reduce(errors.begin() + 1, errors.end() - 1);
    return fmt::format(" {:.3g} | {:.0f} | {:.1e} | {:.1e} |", rate / 1e6, rate / serial,
                       std::midpoint(errors[(errors.size() - 1) / 2], errors[errors.size() / 2]),
                       middle / static_cast<double>(errors.size() - 2));
  }
};

Runs run(const Points& training, shoal::Options options, std::size_t count) {
  const Points test(100, -3.96);
  Runs runs;
  for (; runs.errors.size() < count; ++options.random_state) {
    const auto [model, summary] = shoal::fit(training.rows(), options);
    const auto flights =
        static_cast<double>(options.n_particles.value_or(0) * options.max_iter.value_or(0));
    runs.rate = std::max(runs.rate, flights / summary.seconds);
    runs.errors.push_back(std::pow(shoal::evaluate(model, test.rows())["rmse"], 2));
  }
  std::ranges::sort(runs.errors);
  return runs;
}

void print_table(const Points& points, shoal::Options options, bool gpu) {
  const std::string_view columns = " million/s | x serial | median MSE | trimmed mean |";
  fmt::print("| Particles | Serial million/s | CPU{}{}\n", columns,
             gpu ? fmt::format(" GPU{}", columns) : "");
  fmt::print("|---|---|---|---|---|---|{}\n", gpu ? "---|---|---|---|" : "");
  for (const std::size_t particles : {32U, 128U, 512U, 1024U, 4096U, 65'536U}) {
    const double serial = serial_rate(points, particles);
    const std::size_t count = particles > 4096 ? 3 : kRuns;
    options.n_particles = particles;
    options.device = shoal::DeviceKind::cpu;
    fmt::print("| {} | {:.3g} |{}", particles, serial / 1e6,
               run(points, options, count).cells(serial));
    options.device = shoal::DeviceKind::cuda;
    fmt::print("{}\n", gpu ? run(points, options, count).cells(serial) : "");
  }
}

}  // namespace

int main(int count, char** words) try {
  const std::string argument = count > 1 ? words[1] : "cpu";
  const Points points(101, -4);
  if (argument != "cpu" && argument != "cuda") {
    fmt::print("{}\n", serial_rate(points, std::stoul(argument)));
    return 0;
  }
  shoal::Options options{.hidden_layer_sizes = {{kUnits}},
                         .activation = shoal::Activation::tanh,
                         .alpha = 0,
                         .preprocessing = shoal::Preprocessing::none,
                         .solver = shoal::Solver::pso,
                         .max_iter = 1000,
                         .polish = false};
  fmt::print("tanh, with the default limits:\n\n");
  print_table(points, options, argument == "cuda");
  options.activation = shoal::Activation::bipolar;
  options.boundary = shoal::Boundary::clamp;
  fmt::print("\nThe literal method, bipolar and clamped:\n\n");
  print_table(points, options, argument == "cuda");
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
