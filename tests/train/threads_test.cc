#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "support/helpers.h"

namespace shoal::test {
namespace {

TEST(Threads, OneSeedGivesTheSameBytesOnAnyCount) {
  struct Run {
    std::size_t rows;
    Options options;
  };
  const std::vector<Run> runs{
      {1500,
       {.hidden_layer_sizes = {{61, 45}},
        .dropout = 0.1,
        .n_members = 1,
        .n_bins = 8,
        .max_iter = 2,
        .batch_size = 300}},
      {3000,
       {.hidden_layer_sizes = {{90}},
        .n_members = 1,
        .n_bins = 0,
        .solver = Solver::sgd,
        .max_iter = 2,
        .batch_size = 1300}},
      {9000, {.hidden_layer_sizes = {{9}}, .solver = Solver::gd, .max_iter = 3}},
      {1000, {.hidden_layer_sizes = {{40, 40}}, .n_members = 3, .max_iter = 2, .batch_size = 256}}};
  for (Run run : runs) {
    const Dataset data = make_rows(run.rows, Task::classification);
    run.options.n_jobs = 1;
    const Model alone = fit(data, run.options).model;
    for (const int threads : {2, 3, 7}) {
      run.options.n_jobs = threads;
      const FitResult result = fit(data, run.options);
      EXPECT_GT(result.summary.threads, 1U) << run.rows;
      EXPECT_EQ(result.model.to_bytes(), alone.to_bytes()) << run.rows << " rows on " << threads;
      EXPECT_EQ(alone.predict(data.inputs, {.n_jobs = threads}).values,
                alone.predict(data.inputs, {.n_jobs = 1}).values);
    }
    ++run.options.random_state;
    EXPECT_NE(fit(data, run.options).model.predict(data.inputs).values,
              alone.predict(data.inputs).values);
  }
}

TEST(Threads, AChildTrainsAfterAFork) {
  const Dataset data = make_rows(600, Task::regression);
  const Options options{.hidden_layer_sizes = {{64, 64}},
                        .n_members = 2,
                        .max_iter = 2,
                        .batch_size = 256,
                        .n_jobs = 4};
  const std::string expected = fit(data, options).model.to_bytes();
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(fit(data, options).model.to_bytes() == expected ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Threads, StoppingKeepsTheModelSoFarAndCallbacksStayOnTheCaller) {
  const Dataset data = make_rows(300, Task::classification);
  for (const int threads : {1, 3}) {
    std::size_t epoch = 0;
    const std::thread::id caller = std::this_thread::get_id();
    const FitControl control{.should_stop = [&] { return epoch > 0; },
                             .on_progress =
                                 [&](const Progress& progress) {
                                   EXPECT_EQ(std::this_thread::get_id(), caller);
                                   epoch = progress.epoch;
                                 }};
    const FitResult result = fit(
        data,
        {.hidden_layer_sizes = {{8}}, .n_members = 4, .max_iter = 1'000'000'000, .n_jobs = threads},
        control);
    EXPECT_EQ(result.summary.stop_reason, StopReason::interrupted);
    EXPECT_EQ(Model::from_bytes(result.model.to_bytes()).predict(data.inputs).rows, 300U);
  }
  EXPECT_THROW(fit(data, {}, {.should_stop = [] { return true; }}), Interrupted);
}

TEST(Threads, AnErrorInACallbackOrAMemberEndsTheFit) {
  const Dataset data = make_rows(300, Task::regression);
  const FitControl failing{
      .on_progress = [](const Progress& /*progress*/) { throw Error("enough"); }};
  EXPECT_EQ(error_of([&] {
              fit(data, {.n_members = 2, .max_iter = 1'000'000'000, .n_jobs = 2}, failing);
            }),
            "enough");
  EXPECT_THROW(
      fit(data, {.n_members = 3, .solver = Solver::sgd, .learning_rate_init = 1e6, .n_jobs = 3}),
      DivergenceError);
}

}  // namespace
}  // namespace shoal::test
