// The swarm's dispatch point. Highway includes this file once for each instruction set.

#include "engine/swarm_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/swarm_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "engine/formula-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {
namespace {

using Number = Vec;
using Rows = ByRow<Vec>;
using Word = hn::Vec<Bits>;
constexpr std::size_t kScratchParticles = kLanes;
constexpr std::uint32_t kSwarmUnits = 1;

struct WideProduct {
  Word high;
  Word low;
};

HWY_INLINE ByRow<float> load_column(const float* from) {
  ByRow<float> values;
  SHOAL_UNROLL
  for (std::size_t row = 0; row < kSwarmRows; ++row) values[row] = from[row];
  return values;
}

HWY_INLINE Rows load_unit(const float* from) {
  Rows values;
  SHOAL_UNROLL
  for (std::size_t row = 0; row < kSwarmRows; ++row) values[row] = load(from + row * kLanes);
  return values;
}

HWY_INLINE void store_unit(const Rows& values, float* to) {
  SHOAL_UNROLL
  for (std::size_t row = 0; row < kSwarmRows; ++row) store(values[row], to + row * kLanes);
}

HWY_INLINE Word word(std::uint32_t value) { return hn::Set(Bits{}, value); }
HWY_INLINE Mask is_zero(Word a) { return hn::RebindMask(Floats{}, hn::Eq(a, word(0))); }

HWY_INLINE WideProduct multiply(Word a, std::uint32_t factor) {
  const auto even = hn::BitCast(Bits{}, hn::MulEven(a, word(factor)));
  const auto odd = hn::BitCast(Bits{}, hn::MulEven(hn::DupOdd(a), word(factor)));
  return {hn::OddEven(odd, hn::DupOdd(even)), hn::Mul(a, word(factor))};
}

HWY_INLINE Vec fraction(Word a) {
  const auto top = hn::BitCast(hn::RebindToSigned<Floats>{}, hn::ShiftRight<8>(a));
  return Vec(hn::ConvertTo(Floats{}, top)) * 0x1p-24F;
}

#define SHOAL_FORMULA HWY_INLINE
#include "formula/swarm_fitness.inc"
#include "formula/swarm_move.inc"
#undef SHOAL_FORMULA

void move(const SwarmRules& given_rules, const Flight& given_flight, std::uint32_t first_particle,
          const Particles& group) {
  // Copies, which the compiler knows that no store can reach.
  const SwarmRules rules = given_rules;
  const Flight flight = given_flight;
  for (std::uint32_t lane = 0; lane < kLine; lane += kLanes) {
    const Word particle = hn::Iota(Bits{}, first_particle + lane);
    const Particles particles = group.from(lane);
    for (std::uint32_t pair = 0; pair < rules.pairs(); ++pair)
      move_pair(rules, flight, particle, particles, pair);
  }
}

ByParticle<float> loss(const SwarmNetwork& given, const float* positions, Range blocks,
                       float* scratch) {
  const SwarmNetwork network = given;
  const float* first = network.blocks + blocks.begin * network.block_floats();
  ByParticle<float> losses;
  for (std::size_t lane = 0; lane < kLine; lane += kLanes)
    store(loss_of_blocks(network, {positions + lane, kLine}, {first},
                         {0, static_cast<std::uint32_t>(blocks.size())}, {scratch}),
          &losses[lane]);
  return losses;
}

ByParticle<float> penalty(const SwarmNetwork& network, const float* positions) {
  ByParticle<float> penalties;
  for (std::size_t lane = 0; lane < kLine; lane += kLanes)
    store(weight_penalty(network, {positions + lane, kLine}, {0, network.weight_count}),
          &penalties[lane]);
  return penalties;
}

void keep(const Particles& group, std::size_t dimensions, const ByParticle<float>& marks) {
  for (std::size_t at = 0; at < dimensions * kLine; at += kLanes) {
    const Mask marked = load(&marks[at % kLine]) > 0.0F;
    store(select(marked, load(group.positions + at), load(group.bests + at)), group.bests + at);
  }
}

const SwarmKernels* swarm_table() {
  static const SwarmKernels kTable{move, loss, penalty, keep};
  return &kTable;
}

}  // namespace
}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shoal::engine {

HWY_EXPORT(swarm_table);

const SwarmKernels& swarm_kernels() { return *HWY_DYNAMIC_DISPATCH(swarm_table)(); }

}  // namespace shoal::engine
#endif
