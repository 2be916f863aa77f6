// The one dispatch point. Highway includes this file once for each instruction set.

#include "engine/kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "engine/backward-inl.h"
#include "engine/forward-inl.h"
#include "engine/gradient-inl.h"
#include "engine/loss-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {
namespace {

void predict(const Pass& pass, Selection rows, Tile& tile, float* outputs) {
  forward(pass, rows, tile);
  write_outputs(tile, pass.layout->outputs(), outputs);
}

LossSum loss(const Pass& pass, Selection rows, Tile& tile) {
  load_targets(pass, rows, tile);
  forward(pass, rows, tile);
  return output_deltas(pass, tile);
}

LossSum backpropagate(const Pass& pass, Selection rows, Selection upcoming, Tile& tile,
                      float* partial, bool add) {
  const LossSum sum = loss(pass, rows, tile);
  prefetch_rows(pass, upcoming);
  backward(pass, tile, partial, add);
  return sum;
}

double burn_multiply_adds(std::size_t count) {
  constexpr std::size_t kChains = 12;
  volatile float opaque = 0.5F;
  Vec chains[kChains];
  for (Vec& chain : chains) chain = opaque;
  const Vec half = opaque;
  for (std::size_t round = 0; round < count; ++round) {
    SHOAL_UNROLL
    for (Vec& chain : chains) chain = fma(chain, half, half);
  }
  for (const Vec& chain : chains) opaque = sum_of_lanes(chain);
  return 2.0 * kChains * kLanes * static_cast<double>(count);
}

const Kernels* kernel_table() {
  static const Kernels kTable{
      hwy::TargetName(HWY_TARGET), predict, loss, backpropagate, apply_gradient, apply_total,
      burn_multiply_adds};
  return &kTable;
}

}  // namespace
}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal::engine {

HWY_EXPORT(kernel_table);

const Kernels& kernels() { return *HWY_DYNAMIC_DISPATCH(kernel_table)(); }

}  // namespace shoal::engine
#endif
