#include "model/safetensors.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

Model tiny_model(std::size_t rows = 60) {
  return fit(make_rows(rows, Task::classification), {.hidden_layer_sizes = {{2}},
                                                     .n_members = 1,
                                                     .n_bins = 3,
                                                     .max_iter = 2,
                                                     .early_stopping = false})
      .model;
}

std::string error_in(std::string_view bytes) {
  return error_of([&] { Model::from_bytes(bytes); });
}

/// Changes the header as a faulty writer might, with a checksum that holds.
std::string rewritten(std::string bytes, std::string_view from, std::string_view to) {
  bytes.replace(bytes.find(from), from.size(), to);
  seal(bytes);
  return bytes;
}

TEST(ModelFile, ComesBackWithTheSameBytesAndPredictions) {
  const Scratch scratch;
  const Model model = tiny_model();
  model.save(scratch.path() / "m");
  const Model loaded = Model::load(scratch.path() / "m");
  EXPECT_EQ(loaded.to_bytes(), model.to_bytes());
  const Table rows = make_rows(20, Task::classification, 2).inputs;
  EXPECT_EQ(loaded.predict(rows).values, model.predict(rows).values);
}

TEST(ModelFile, AnyCutOrChangedByteIsRefused) {
  const std::string bytes = tiny_model().to_bytes();
  for (std::size_t at = 0; at < bytes.size(); at += at < 100 ? 1 : 13) {
    std::string changed = bytes;
    changed[at] ^= 1;
    ASSERT_THROW(Model::from_bytes(changed), ModelError) << at;
    ASSERT_THROW(Model::from_bytes(bytes.substr(0, at)), ModelError) << at;
  }
  EXPECT_THROW(Model::from_bytes(bytes + "x"), ModelError);
}

TEST(ModelFile, TheRefusalGivesTheReason) {
  std::string bytes = tiny_model().to_bytes();
  EXPECT_THAT(error_in("a,b,c\n1,2,3\n"), HasSubstr("not a Shoal model"));
  EXPECT_THAT(error_in(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
  EXPECT_THAT(error_in(rewritten(bytes, R"("version":"2")", R"("version":"3")")),
              HasSubstr("version 3, which is newer"));
  EXPECT_THAT(error_in(rewritten(bytes, "[3,2,2]", "[3,9,2]")), HasSubstr("weights do not fit"));
  EXPECT_THAT(error_in(rewritten(bytes, "[3,2,2]", "[4,2,2]")), HasSubstr("layers do not fit"));
  bytes.back() ^= 1;
  EXPECT_THAT(error_in(bytes), HasSubstr("checksum"));
}

TEST(ModelFile, DoesNotGrowWithTheRows) {
  EXPECT_NEAR(static_cast<double>(tiny_model(5000).to_bytes().size()),
              static_cast<double>(tiny_model(60).to_bytes().size()), 64);
}

TEST(Predict, MatchesColumnsByName) {
  const Dataset data = make_rows(50, Task::regression);
  const Model model = fit(data, quick_options()).model;
  Table shuffled = data.inputs.select(std::vector<std::size_t>{3, 1, 2, 0});
  shuffled.add_numbers("extra", std::vector<double>(50));
  EXPECT_EQ(model.predict(shuffled).values, model.predict(data.inputs).values);
  EXPECT_THAT(error_of([&] {
                std::ignore = model.predict(data.inputs.select(std::vector<std::size_t>{0, 2, 3}));
              }),
              HasSubstr("lacks 1 column that the model was trained on: \"b\""));
}

TEST(Predict, FindsUnnamedColumnsWithOrWithoutTheTarget) {
  const Model model = fit(make_dataset(read_text("1,9.5,7,5\n2,3.5,7,1\n4,1.5,8,2\n"),
                                       {.targets = {"2"}, .drop = {"3"}}),
                          quick_options())
                          .model;
  const auto predicted = [&](std::string_view text) {
    return model.predict(read_text(text).table).values;
  };
  EXPECT_EQ(predicted("4,,0,2\n"), predicted("4,2\n"));
  EXPECT_EQ(predicted("4,0,2\n"), predicted("4,2\n"));
  EXPECT_NE(predicted("2,4\n"), predicted("4,2\n"));
  EXPECT_THAT(error_of([&] { predicted("4\n"); }),
              HasSubstr("has 1 column, but the model takes 2"));
}

}  // namespace
}  // namespace shoal::test
