#include "support/engine_case.h"

#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace shoal::test {

EngineCase::EngineCase(const engine::Architecture& architecture, Criterion criterion,
                       std::size_t count, unsigned seed)
    : layout(architecture),
      reference{architecture, criterion, criterion == Criterion::cross_entropy ? 0 : 0.25} {
  std::mt19937 random(seed);
  std::normal_distribution<float> normal;
  std::vector<float> flat(layout.flat_size());
  for (float& weight : flat)
    weight = 0.7F * normal(random) /
             std::sqrt(static_cast<float>(std::ranges::max(architecture.sizes) +
                                          2 * layout.tables().size()));
  weights = layout.pack(flat);

  const bool classes = criterion == Criterion::cross_entropy ||
                       (criterion == Criterion::squared_error && seed % 2 == 0);
  const bool counts =
      criterion == Criterion::poisson || criterion == Criterion::binary_cross_entropy;
  for (std::size_t i = 0; i < count; ++i) {
    ReferenceNetwork::Row& row = rows.emplace_back();
    for (std::size_t input = 0; input < layout.inputs(); ++input)
      row.inputs.push_back(normal(random));
    for (const std::size_t levels : architecture.categories)
      row.inputs.push_back(static_cast<double>(random() % levels));
    const std::size_t label = random() % layout.outputs();
    for (std::size_t output = 0; output < layout.outputs(); ++output) {
      const double value = counts ? static_cast<double>(random() % 2) : normal(random);
      row.targets.push_back(classes ? static_cast<double>(output == label) : value);
    }
    for (const double value : row.inputs) inputs.push_back(static_cast<float>(value));
    for (const double value : row.targets) targets.push_back(static_cast<float>(value));
    if (classes) labels.push_back(static_cast<std::int32_t>(label));
    if (seed % 3 == 0) row.weight = row_weights.emplace_back(0.1F + std::abs(normal(random)));
  }
}

EngineCase EngineCase::random(unsigned seed) {
  std::mt19937 random(seed);
  engine::Architecture architecture{.activation = static_cast<Activation>(seed % 8)};
  for (std::size_t layers = 2 + random() % 3; layers > 0; --layers) {
    architecture.sizes.push_back(random() % 2 == 0 ? 1 + random() % 20 : 24 + random() % 60);
  }
  const auto criterion = static_cast<Criterion>(seed % 7);
  if (criterion == Criterion::cross_entropy) ++architecture.sizes.back();
  if (criterion == Criterion::squared_error)
    architecture.output_activation = static_cast<Activation>(random() % 8);
  architecture.input_scales = random() % 2 == 0;
  if (random() % 2 == 0) {
    architecture.bin_edges.resize(architecture.sizes[0]);
    architecture.bin_edges.front() = {-1.5F, -0.4F, 0, 0.1F, 0.7F, 2};
    architecture.bin_edges.back() = {-1, 0.3F, 1};
  }
  if (random() % 2 == 0) architecture.categories = {3, 1 + random() % 200};
  return {architecture, criterion, 1 + random() % 150, seed};
}

engine::Pass EngineCase::pass() const {
  const engine::Samples samples{inputs.data(), labels.empty() ? nullptr : labels.data(),
                                labels.empty() ? targets.data() : nullptr,
                                row_weights.empty() ? nullptr : row_weights.data()};
  return {&layout, weights.data(), samples, reference.criterion,
          static_cast<float>(reference.parameter)};
}

Doubles EngineCase::flat_weights() const {
  const std::vector<float> flat = layout.unpack(weights);
  return {flat.begin(), flat.end()};
}

Doubles EngineCase::gradient(engine::Engine& engine, const engine::Pass& pass,
                             engine::LossSum& sum) const {
  Doubles total(layout.learned_size());
  sum = engine.gradient(pass, {.count = rows.size()}, total);
  Doubles flat(layout.flat_size());
  layout.for_each_weight([&](std::size_t to, std::size_t from) { flat[to] = total[from]; });
  return flat;
}

double relative_error(const Doubles& actual, const Doubles& expected) {
  double error = 0;
  double size = 1e-12;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (std::isnan(actual.at(i))) return 1e9;
    error = std::max(error, std::abs(actual[i] - expected[i]));
    size = std::max(size, std::abs(expected[i]));
  }
  return error / size;
}

std::vector<std::int64_t> OnEveryTarget::targets() {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::erase_if(targets,
                [](std::int64_t target) { return target == HWY_SCALAR || target == HWY_EMU128; });
  return targets;
}

std::string OnEveryTarget::name(const testing::TestParamInfo<std::int64_t>& info) {
  return hwy::TargetName(info.param);
}

void OnEveryTarget::SetUp() {
  hwy::SetSupportedTargetsForTest(GetParam());
  ASSERT_STREQ(engine::kernels().target, hwy::TargetName(GetParam()));
}

void OnEveryTarget::TearDown() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace shoal::test
