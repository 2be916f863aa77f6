#include <cmath>
#include <random>

#include "metrics/calibration.h"
#include "metrics/scores.h"
#include "support/helpers.h"
#include "support/reference_network.h"

namespace shoal::test {
namespace {

using Labels = std::vector<std::int32_t>;

TEST(Scores, OfClassesMatchWorkedValues) {
  const Scores scores = score_classes(Labels{0, 0, 0, 1}, Labels{0, 0, 1, 1},
                                      Doubles{0.9, 0.1, 0.8, 0.2, 0.4, 0.6, 0.4, 0.6}, {});
  EXPECT_DOUBLE_EQ(scores["accuracy"], 0.75);
  EXPECT_DOUBLE_EQ(scores["balanced_accuracy"], 5.0 / 6);
  EXPECT_DOUBLE_EQ(scores["log_loss"], -std::log(0.9 * 0.8 * 0.4 * 0.6) / 4);
  EXPECT_DOUBLE_EQ(scores["roc_auc"], 2.5 / 3);
  EXPECT_THAT(scores.confusion, ElementsAre(ElementsAre(2, 1), ElementsAre(0, 1)));
}

TEST(Scores, OfNumbersMatchWorkedValues) {
  const Scores scores = score_numbers(Doubles{0, 4}, Doubles{1, 1}, 1, std::vector<float>{3, 1});
  EXPECT_DOUBLE_EQ(scores["rmse"], std::sqrt(3));
  EXPECT_DOUBLE_EQ(scores["mae"], 1.5);
  EXPECT_DOUBLE_EQ(scores["r2"], 0);
}

TEST(Scores, ThatTheRowsDoNotDefineAreLeftOut) {
  EXPECT_THROW(std::ignore = score_classes(Labels{1}, Labels{1}, Doubles{0.2, 0.8}, {})["roc_auc"],
               std::out_of_range);
  EXPECT_THROW(std::ignore = score_numbers(Doubles{2, 2}, Doubles{1, 1}, 1, {})["r2"],
               std::out_of_range);
}

TEST(Calibration, UndoesAKnownOverconfidence) {
  std::mt19937 random(1);
  HeldOutLogits rows{.width = 2};
  for (int i = 0; i < 20'000; ++i) {
    const float logit = std::normal_distribution<float>(0, 2)(random);
    rows.logits.insert(rows.logits.end(), {0, 4 * logit});
    rows.labels.push_back(std::bernoulli_distribution(1 / (1 + std::exp(-logit)))(random) ? 1 : 0);
    rows.weights.push_back(1);
  }
  EXPECT_NEAR(fit_logit_scale(rows), 0.25, 0.01);
}

}  // namespace
}  // namespace shoal::test
