#include <fmt/format.h>

#include <array>
#include <cmath>
#include <iterator>
#include <numbers>

#include "cli/commands.h"
#include "cli/csv_output.h"
#include "core/processor.h"
#include "core/random.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

struct Fluid {
  const char* name;
  double wear;
};

/// A pump wears with age and abrasive fluids, and faster when it runs hot or off its best speed.
void append_pump(std::uint64_t seed, std::size_t row, std::string& text) {
  static constexpr std::array<Fluid, 4> kFluids{
      {{"water", 0}, {"oil", -1}, {"brine", 1}, {"slurry", 2.5}}};
  RandomStream random(seed, RandomUse::sample, 0, row);
  const auto around = [&](double center, float reach) {
    const float first = random.symmetric(reach / 2);
    return center + first + random.symmetric(reach / 2);
  };
  const Fluid& fluid = kFluids.at(random.below(kFluids.size()));
  const double age = around(8, 8);
  const double speed = around(1800, 900);
  const double temperature = around(40 + speed / 100, 25);
  const double strain = std::pow((speed - 1600) / 300, 2) * temperature / 60;
  const double vibration = around(3 + strain / 2 + age / 8, 1.5F);
  const bool fails = around(fluid.wear + 1.5 * strain + age / 2, 2) > 8;
  const bool sensor_works = random.below(20) > 0;
  fmt::format_to(std::back_inserter(text), "P{:06},{},{:.1f},{:.0f},{:.1f},{},{}", row + 1,
                 fluid.name, age, speed, temperature,
                 sensor_works ? fmt::format("{:.2f}", vibration) : "", fails ? "yes" : "no");
}

/// Case `row` of `rows` in the experiment of Xu and Liu (2011). Their frequency rises without end;
/// this one starts again every ten cases, so that 256 steps keep seven to each cycle.
void append_sines(std::size_t row, std::size_t rows, std::string& text) {
  constexpr int kSteps = 256;
  const auto index = static_cast<double>(row);
  for (const double offset : {0.0, 0.1, 0.2}) {
    const double rate = (2 + static_cast<double>(row % 10) + offset) * std::numbers::pi;
    for (int step = 0; step < kSteps; ++step) {
      const double time = 2 * std::numbers::pi * step / (kSteps - 1);
      fmt::format_to(std::back_inserter(text), "{:.6g}{}",
                     (1 + 0.2 * index) * std::sin(rate * (time - 0.5 - 0.1 * index)),
                     step + 1 < kSteps ? ',' : ':');
    }
  }
  append_number(rows > 1 ? 2 * index / static_cast<double>(rows - 1) - 1 : 0, text);
}

}  // namespace

void generate(const Arguments& arguments) {
  if (arguments.example == "sines") {
    if (arguments.given.contains("random_state"))
      throw OptionError("--seed has no effect, because the sines have no noise");
    write_csv(
        arguments.output,
        "@problemName Sines\n@timeStamps false\n@missing false\n@univariate false\n@dimensions "
        "3\n@equalLength true\n@seriesLength 256\n@targetLabel true\n@data",
        arguments.rows, thread_limit({}),
        [&](std::size_t row, std::string& text) { append_sines(row, arguments.rows, text); });
    return;
  }
  const auto seed = static_cast<std::uint64_t>(arguments.options.random_state);
  write_csv(arguments.output, "serial,fluid,age,speed,temperature,vibration,fails", arguments.rows,
            thread_limit({}),
            [seed](std::size_t row, std::string& text) { append_pump(seed, row, text); });
}

}  // namespace shoal::cli
