#include "solvers/gpu_swarm.h"

#include <array>
#include <cmath>
#include <memory>

#include "solvers/cpu_swarm.h"
#include "support/emulated_device.h"
#include "support/swarm_case.h"

namespace shoal::test {
namespace {

using cuda::Kernel;
using testing::DoubleNear;
using testing::Pointwise;

struct Flown {
  Doubles curve;
  Doubles leader;
  bool operator==(const Flown&) const = default;
};

Flown fly_on(cuda::Device* device, const EngineCase& test, std::size_t particles,
             std::size_t iterations) {
  const Options options{.random_state = 5};
  const auto setup = swarm_setup(test, options, particles, iterations);
  const engine::Selection rows{.count = test.rows.size()};
  Team team(1);
  std::unique_ptr<Swarm> swarm;
  if (device != nullptr) {
    swarm = std::make_unique<GpuSwarm>(setup, test.pass(), rows, 0.1, *device, Poll{});
  } else {
    swarm = std::make_unique<CpuSwarm>(setup, test.pass(), rows, 0.1, team, Poll{});
  }
  return {fly(*swarm, iterations), {swarm->point().begin(), swarm->point().end()}};
}

void expect_like_the_cpu(cuda::Device& device, const EngineCase& test, std::size_t particles,
                         std::size_t iterations) {
  const Flown expected = fly_on(nullptr, test, particles, iterations);
  const Flown actual = fly_on(&device, test, particles, iterations);
  EXPECT_LT(relative_error(actual.curve, expected.curve), 1e-4);
  EXPECT_THAT(actual.leader, Pointwise(DoubleNear(1e-4), expected.leader));
}

EngineCase regression(std::vector<std::size_t> sizes, std::size_t rows) {
  return {{.sizes = std::move(sizes), .activation = Activation::tanh},
          Criterion::squared_error,
          rows,
          3};
}

constexpr std::array kScorings{Kernel::resident, Kernel::score_on_chip, Kernel::score_off_chip};

/// Makes light of a device, so that a small swarm must be scored by the given kernel.
class Forcing : public cuda::Device {
 public:
  Forcing(Kernel scoring, std::unique_ptr<Device> device)
      : scoring_(scoring), device_(std::move(device)) {}

  Properties properties() override {
    Properties about = device_->properties();
    about.cooperative = scoring_ == Kernel::resident;
    if (scoring_ == Kernel::score_off_chip) about.shared_bytes = 1000;
    return about;
  }
  void record(const cuda::Job& job, std::span<const cuda::Launch> launches) override {
    EXPECT_EQ(job.plan.scoring, scoring_);
    device_->record(job, launches);
  }
  void* allocate(std::size_t bytes) override { return device_->allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override {
    device_->copy(to, from, bytes);
  }
  void replay() override { device_->replay(); }
  bool busy() override { return device_->busy(); }

 private:
  Kernel scoring_;
  std::unique_ptr<Device> device_;
};

/// Each test runs on the emulator, and on a GPU if there is one.
class OnADevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const std::string missing = error_of(open);
    if (missing != "no error") GTEST_SKIP() << missing;
  }

  static std::unique_ptr<cuda::Device> open() {
    return GetParam() == "Gpu" ? cuda::open_device() : std::make_unique<EmulatedDevice>();
  }
};

INSTANTIATE_TEST_SUITE_P(Cuda, OnADevice, testing::Values("Emulator", "Gpu"),
                         [](const auto& test) { return test.param; });

TEST_P(OnADevice, AnyShapeAndLossFliesAsOnTheCpuWithEachKernel) {
  for (unsigned seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    for (const Kernel scoring : kScorings) {
      Forcing device(scoring, open());
      expect_like_the_cpu(device, random_swarm_case(seed), 1 + seed * 37 % 70, 3);
    }
  }
}

TEST_P(OnADevice, ManyRowsAreSlicedAndTiled) {
  expect_like_the_cpu(*open(), regression({30, 1}, 2501), 5, 2);
}

TEST_P(OnADevice, AWideNetworkWorksFromMainMemory) {
  expect_like_the_cpu(*open(), regression({2, 600, 2}, 70), 3, 2);
}

TEST_P(OnADevice, RowsTooWideForSharedMemoryAreReadInPlace) {
  expect_like_the_cpu(*open(), regression({8000, 1}, 9), 2, 1);
}

TEST_P(OnADevice, MoreGroupsThanProcessorsHaveOneLeader) {
  expect_like_the_cpu(*open(), regression({2, 1}, 1), GetParam() == "Gpu" ? 100'000 : 17'000, 1);
}

// With one block of rows the kernels sum alike, but they cut the run into different bursts.
TEST_P(OnADevice, BurstsJoinUp) {
  const EngineCase test = regression({3, 4, 2}, 8);
  Forcing resident(Kernel::resident, open());
  Forcing streamed(Kernel::score_on_chip, open());
  const Flown flown = fly_on(&resident, test, 10, 1003);
  EXPECT_EQ(flown, fly_on(&streamed, test, 10, 1003));
  EXPECT_LT(flown.curve.back(), flown.curve[600]);
}

TEST_P(OnADevice, MemoryThatItLacksIsRefusedAndDoesNoHarm) {
  const auto device = open();
  EXPECT_EQ(device->allocate(std::size_t{1} << 42), nullptr);
  expect_like_the_cpu(*device, regression({2, 1}, 9), 2, 1);
}

TEST(Emulator, TheCasesAboveTakeThePathsThatTheyName) {
  EmulatedDevice device;
  const cuda::Plan& plan = device.job.plan;
  fly_on(&device, regression({30, 1}, 2501), 5, 1);
  EXPECT_EQ(plan.scoring, Kernel::score_on_chip);
  EXPECT_GT(plan.slices, 1U);
  EXPECT_GT(device.job.network.block_count, plan.slices * plan.tile_blocks);
  for (const EngineCase& test : {regression({2, 600, 2}, 70), regression({8000, 1}, 9)}) {
    fly_on(&device, test, 3, 1);
    EXPECT_EQ(plan.scoring, Kernel::score_off_chip);
  }
}

TEST(Emulator, TheOrderOfBlocksAndThreadsChangesNothing) {
  for (const EngineCase& test :
       {random_swarm_case(7), random_swarm_case(10), regression({1, 20, 1}, 40)}) {
    for (const Kernel scoring : kScorings) {
      const auto fly_in_order = [&](bool backwards) {
        auto emulator = std::make_unique<EmulatedDevice>();
        emulator->backwards = backwards;
        Forcing device(scoring, std::move(emulator));
        return fly_on(&device, test, 70, 4);
      };
      EXPECT_EQ(fly_in_order(false), fly_in_order(true));
    }
  }
}

TEST(Emulator, AWrongFirstFitnessIsAnError) {
  struct Faulty : EmulatedDevice {
    void replay() override {
      EmulatedDevice::replay();
      job.best_fitness[3] *= 1.01;
    }
  } device;
  EXPECT_THAT(error_of([&] { fly_on(&device, regression({2, 3, 1}, 9), 8, 1); }),
              HasSubstr("the GPU gives particle 4 the fitness"));
}

TEST(Emulator, ALossThatOverflowsOnOneDeviceIsNoMismatch) {
  EngineCase test({.sizes = {1, 1}}, Criterion::poisson, 200, 1);
  std::ranges::fill(test.inputs, 1e4F);
  EmulatedDevice device({132, 65'536});
  EXPECT_EQ(error_of([&] { fly_on(&device, test, 16, 1); }), "no error");
}

TEST(Emulator, TooLittleMemoryIsNamed) {
  EmulatedDevice device;
  device.free_bytes = 1'000'000;
  EXPECT_THAT(error_of([&] { fly_on(&device, regression({1, 10, 1}, 9), 4096, 1); }),
              HasSubstr("too little free memory: 4096 particles of 31 weights"));
}

}  // namespace
}  // namespace shoal::test
