#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/team.h"
#include "engine/kernels.h"
#include "engine/swarm_kernels.h"

namespace shoal::engine {

/// A network's shape and some rows, in the form in which particles are judged on them.
class SwarmTask {
 public:
  /// The layout may have no bins and no input scales.
  SwarmTask(const Pass& pass, Selection rows, double alpha);
  SwarmTask(const SwarmTask&) = delete;
  SwarmTask& operator=(const SwarmTask&) = delete;
  ~SwarmTask() = default;

  [[nodiscard]] const SwarmNetwork& network() const { return network_; }
  [[nodiscard]] Buffer<float> make_scratch() const;

  /// Joins the loss of one group on `blocks` to `losses`. Ranges that begin at a multiple of
  /// kBlocksPerSum give the same bits as one call for all.
  void add_losses(const float* positions, Range blocks, Buffer<float>& scratch,
                  ByParticle<double>& losses) const;
  [[nodiscard]] ByParticle<double> fitness(const float* positions, ByParticle<double> losses) const;

  /// Both of those, for all rows.
  [[nodiscard]] ByParticle<double> judge(const float* positions, const Poll& poll = {}) const;
  [[nodiscard]] double judge_one(std::span<const float> flat_weights) const;

 private:
  void describe(const Layout& layout, double alpha);
  void pack(const Pass& pass, Selection rows);

  const SwarmKernels& kernels_ = swarm_kernels();
  std::vector<SwarmLayer> layers_;
  std::vector<std::uint32_t> tables_;
  std::vector<float> alphas_;
  Buffer<float> blocks_;
  SwarmNetwork network_;
};

}  // namespace shoal::engine
