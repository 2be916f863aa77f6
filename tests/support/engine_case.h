#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.h"
#include "support/helpers.h"
#include "support/reference_network.h"

namespace shoal::test {

/// Random weights and rows, in the engine's form and in the reference's.
struct EngineCase {
  EngineCase(const engine::Architecture& architecture, Criterion criterion, std::size_t count,
             unsigned seed);

  /// An odd shape, narrow or wide, with any activation and loss, and at times with look-ups.
  static EngineCase random(unsigned seed);

  [[nodiscard]] engine::Pass pass() const;
  [[nodiscard]] Doubles flat_weights() const;
  /// The engine's gradient of the loss sum, flat.
  Doubles gradient(engine::Engine& engine, const engine::Pass& pass, engine::LossSum& sum) const;

  engine::Layout layout;
  ReferenceNetwork reference;
  engine::Packed weights;
  std::vector<ReferenceNetwork::Row> rows;
  std::vector<float> inputs;
  std::vector<float> targets;
  std::vector<std::int32_t> labels;
  std::vector<float> row_weights;
};

/// The largest difference, as a share of the largest expected value.
double relative_error(const Doubles& actual, const Doubles& expected);

/// Runs each test on every instruction set that was built and that this processor has.
class OnEveryTarget : public testing::TestWithParam<std::int64_t> {
 public:
  static std::vector<std::int64_t> targets();
  static std::string name(const testing::TestParamInfo<std::int64_t>& info);

 protected:
  void SetUp() override;
  void TearDown() override;
};

}  // namespace shoal::test
