#include <atomic>
#include <numeric>

#include "core/files.h"
#include "core/option_table.h"
#include "core/processor.h"
#include "core/random.h"
#include "core/team.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

namespace fs = std::filesystem;

TEST(TeamThreads, NoThreadPassesABarrierEarly) {
  Team team(5);
  std::vector<int> rounds(5);
  std::atomic<int> early = 0;
  team.run(5, [&](std::size_t thread) {
    for (int round = 1; round <= 200; ++round) {
      rounds[thread] = round;
      team.barrier();
      if (std::ranges::count(rounds, round) != 5) ++early;
      team.barrier();
    }
  });
  EXPECT_EQ(early, 0);
}

TEST(TeamThreads, TheFirstBadItemIsReportedAndTheTeamLivesOn) {
  Team team(3);
  const auto fail_from_four = [](std::size_t item, std::size_t /*thread*/) {
    if (item >= 4) throw Error(std::to_string(item));
  };
  EXPECT_EQ(error_of([&] { team.for_each(9, fail_from_four); }), "4");
  std::vector<int> visits(10);
  team.for_each(10, 4, {}, [&](std::size_t item, std::size_t /*thread*/) { ++visits[item]; });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Random, MatchesThePublishedPhiloxVector) {
  RandomStream random(0, RandomUse::initial_weights);
  EXPECT_EQ(random.next(), 0x6627E8D5U);
  EXPECT_EQ(random.next(), 0xE169C58DU);
}

TEST(Random, ShufflePutsAnItemAnywhereEquallyOften) {
  std::vector<int> landings(5);
  for (std::uint64_t round = 0; round < 5000; ++round) {
    std::vector<std::uint32_t> items{0, 1, 2, 3, 4};
    shuffle(items, {1, RandomUse::shuffle, 0, round});
    ++landings[static_cast<std::size_t>(std::ranges::find(items, 0U) - items.begin())];
  }
  for (const int count : landings) EXPECT_NEAR(count, 1000, 100);
}

TEST(Processor, TheTightestQuotaOfAnyAncestorCounts) {
  const Scratch root;
  fs::create_directories(root.path() / "a/b");
  std::ignore = root.write("a/b/cpu.max", "max 100000\n");
  EXPECT_EQ(cgroup_core_quota(root.path(), "/a/b"), std::nullopt);
  std::ignore = root.write("a/cpu.max", "150000 100000\n");
  EXPECT_EQ(cgroup_core_quota(root.path(), "/a/b"), 2U);
  std::ignore = root.write("cpu.cfs_quota_us", "50000\n");
  std::ignore = root.write("cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(cgroup_core_quota(root.path(), "/a/b"), 1U);
}

TEST(Processor, TheCallersDenormalsComeBack) {
  const volatile float tiny = 1e-30F;
  {
    const FlushDenormals flush;
    const volatile float flushed = tiny * 1e-10F;
    EXPECT_EQ(+flushed, 0);
  }
  EXPECT_GT(tiny * 1e-10F, 0);
}

TEST(AtomicFile, AnUnfinishedWriteLeavesTheOldFileAndNoLitter) {
  const Scratch scratch;
  const fs::path path = scratch.write("model", "old");
  AtomicFile(path).write("new");
  EXPECT_EQ(read_bytes(path), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
  const Scratch scratch;
  const fs::path real = scratch.write("real", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, scratch.path() / "link");
  AtomicFile file(scratch.path() / "link");
  file.write("new");
  file.commit();
  EXPECT_EQ(read_bytes(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(OptionTable, ABadValueIsNamedWithItsConstraint) {
  EXPECT_EQ(error_of([] { check_bounds({.dropout = 1}); }),
            "dropout is 1.0, but must be a number in [0, 1), or auto");
  EXPECT_EQ(error_of([] { check_bounds({.alpha = std::nan("")}); }),
            "alpha is nan, but must be a number of at least 0, or auto");
  EXPECT_EQ(error_of([] { options_from_json({{"epochs", 3}}); }), "there is no option \"epochs\"");
  EXPECT_THAT(error_of([] { options_from_json({{"max_iter", 2.5}}); }),
              HasSubstr("a whole number"));
}

TEST(OptionTable, JsonKeepsWhatAffectsTheResultAndNothingElse) {
  const Options options{.hidden_layer_sizes = {{3, 4}},
                        .activation = Activation::mish,
                        .missing_values = {{"x"}},
                        .class_weight = ClassWeights{.by_label = {{"a", 2}}},
                        .target_loss = 0.5};
  Options run = options;
  run.n_jobs = 3;
  run.verbose = true;
  EXPECT_EQ(options_from_json(options_to_json(run)), options);
}

}  // namespace
}  // namespace shoal::test
