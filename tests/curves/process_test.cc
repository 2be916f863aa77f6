#include <fmt/format.h>

#include <cmath>
#include <random>

#include "support/helpers.h"

namespace shoal::test {
namespace {

/// Two channels of 30 steps, of which the first has a bump at one of two places.
struct Bumps {
  explicit Bumps(std::size_t cases) {
    std::mt19937 random(1);
    for (std::size_t i = 0; i < cases; ++i) {
      labels.push_back(static_cast<double>(i % 2));
      for (int step = 0; step < 60; ++step)
        values.push_back(std::exp(-std::pow((step - 8 - 12 * labels.back()) / 3, 2)) +
                         std::normal_distribution(0.0, 0.1)(random));
    }
  }

  [[nodiscard]] Dataset dataset() const {
    Table inputs(labels.size());
    inputs.add_curves(Curves::view(values.data(), labels.size(), 2, 30));
    return {inputs, numbers(labels)};
  }

  std::vector<double> values;
  std::vector<double> labels;
};

/// Each case as `time:value` pairs, or values alone, with a bar between channels.
Texts spell_cases(const DataFile& file) {
  const Curves& curves = *file.table.curves();
  Texts cases;
  for (std::size_t index = 0; const Curves::Case& one : curves.cases) {
    std::string& text = cases.emplace_back();
    std::vector<double> values(one.steps);
    for (std::size_t channel = 0; channel < curves.channels; ++channel) {
      curves.read(index, channel, values.data());
      for (std::size_t i = 0; i < one.steps; ++i)
        text += fmt::format("{}{}{}", i > 0 ? " " : (channel > 0 ? "|" : ""),
                            one.times ? fmt::format("{}:", one.times[i]) : "", values[i]);
    }
    ++index;
  }
  return cases;
}

DataFile curves_in(std::string_view text, const CurveLayout& layout = {},
                   std::string_view name = "f.csv") {
  return read_curves(Scratch().write(name, text), layout);
}

Texts scalars_of(const DataFile& file) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 1; i < file.table.columns().size(); ++i) columns.push_back(i);
  return spell_rows(file.table.select(columns));
}

TEST(CurveFiles, TsHasChannelsGapsAndUnequalLengths) {
  const DataFile file = curves_in(
      "# note\r\n@problemName x\r\n@ClassLabel TRUE a b\r\n@DATA\r\n1,?,3:4, 5 "
      ",NaN:a\r\n\r\n1e1:7,8:b");
  EXPECT_THAT(spell_cases(file), ElementsAre("1 nan 3|4 5 nan", "10 nan|7 8"));
  EXPECT_THAT(scalars_of(file), ElementsAre("target", "'a'", "'b'"));
  EXPECT_EQ(file.task, Task::classification);
}

TEST(CurveFiles, TsStampsMayHoldColonsAndDifferByChannel) {
  const DataFile dated = curves_in(
      "@timeStamps true\n@targetLabel true\n@data\n(1970-01-01 00:01:00,5),(1970-01-01 "
      "00:02:00,6):0.5\n");
  EXPECT_THAT(spell_cases(dated), ElementsAre("60:5 120:6"));
  EXPECT_TRUE(dated.table.curves()->dated);
  EXPECT_THAT(spell_cases(curves_in("@timeStamps true\n@data\n(0,1),(2,3):(1,9)\n")),
              ElementsAre("0:1 2:3 1:nan|0:nan 2:nan 1:9"));
}

TEST(CurveFiles, ABadTsCaseIsNamed) {
  const auto error = [](const std::string& cases) {
    return error_of([&] { curves_in("@classLabel true a\n@data\n1:2:a\n" + cases); });
  };
  EXPECT_THAT(error("1:a\n"), HasSubstr("line 4: case 2 has 1 channel, but the file has 2"));
  EXPECT_THAT(error("1,x:2:a\n"), HasSubstr(R"(case 2 has "x", which is not a number)"));
  EXPECT_THAT(error("1,2\n"), HasSubstr("case 2 has no target"));
}

TEST(CurveFiles, UcrHasTheLabelFirst) {
  const DataFile file = curves_in("2\t0.5\tNaN\t3\n1\t4\t5\t6\n", {}, "x_TRAIN.tsv");
  EXPECT_THAT(spell_cases(file), ElementsAre("0.5 nan 3", "4 5 6"));
  EXPECT_THAT(scalars_of(file), ElementsAre("column 1", "2", "1"));
  EXPECT_THAT(file.targets, ElementsAre(1));
  EXPECT_THAT(error_of([] { curves_in("2,0.5,3\n1,4,5\n"); }),
              HasSubstr("no header, so name its target"));
}

TEST(CurveFiles, AWideHeaderGivesTimesChannelsAndScalars) {
  const DataFile spectra =
      curves_in("fat;850;852,5;855\n7,5;1;2;3\n8;4;5;6,5\n", {.scalars = {"fat"}});
  EXPECT_THAT(spell_cases(spectra), ElementsAre("850:1 852.5:2 855:3", "850:4 852.5:5 855:6.5"));
  const DataFile sensors = curves_in("id,x_0,y_0,x_1,y_1,age,label\na,1,2,3,4,30,up\n");
  EXPECT_THAT(spell_cases(sensors), ElementsAre("1 3|2 4"));
  EXPECT_THAT(sensors.table.curves()->channel_names, ElementsAre("x", "y"));
  EXPECT_THAT(scalars_of(sensors), ElementsAre("id|age|label", "'a'|30|'up'"));
  EXPECT_THAT(spell_cases(curves_in("town,jan,feb,mar,y\nBath,1,2,3,9\n")), ElementsAre("1 2 3"));
}

TEST(CurveFiles, ADashIsASignOrASeparator) {
  const auto steps = [](const std::string& header) {
    return spell_cases(curves_in(header + ",y\n7,8,9,0\n")).front();
  };
  EXPECT_EQ(steps("-20ms,0ms,20ms"), "-20:7 0:8 20:9");
  EXPECT_EQ(steps("t-1,t0,t+1"), "-1:7 0:8 1:9");
  EXPECT_EQ(steps("t-3,t-2,t-1"), "-3:7 -2:8 -1:9");
  EXPECT_EQ(steps("x-1,x-2,x-3"), "7 8 9");
  for (const char* periods :
       {"202211,202212,202301", "2022Q4,2023Q1,2023Q2", "Nov-22,Dec-22,Jan-23"})
    EXPECT_EQ(steps(periods), "7 8 9");
}

TEST(CurveFiles, TheTimeColumnIsFoundOrAskedFor) {
  const auto read = [](const std::string& header) {
    return curves_in(header + "\n1,5,3,7\n1,5,2,8\n2,6,1,3\n2,6,4,4\n");
  };
  EXPECT_THAT(spell_cases(read("case,day,Depth (m),T")), ElementsAre("2:8 3:7", "1:3 4:4"));
  EXPECT_THAT(error_of([&] { read("case,y,depth,time"); }), HasSubstr("could each hold the times"));
  EXPECT_THAT(error_of([&] { read("case,day,v,clock"); }),
              HasSubstr(R"(("clock") only ever rises)"));
  EXPECT_THAT(error_of([&] { read("run,y,time,v"); }),
              HasSubstr("tells its cases apart with --case"));
}

TEST(CurveFiles, TheLongFormMayComeInAnyOrder) {
  const std::string text =
      "case,time,a,b,dose,kind\nq,2,5,6,1,\np,1,1,2,3,up\nq,1,3,4,1,down\np,4,7,,3,up\n";
  const DataFile file = curves_in(text);
  EXPECT_THAT(spell_cases(file), ElementsAre("1:3 2:5|1:4 2:6", "1:1 4:7|1:2 4:nan"));
  EXPECT_THAT(
      spell_rows(file.table.select(std::array{file.table.find("dose"), file.table.find("kind")})),
      ElementsAre("dose|kind", "1|'down'", "3|'up'"));
  EXPECT_THAT(error_of([&] { curves_in(text, {.scalars = {"a"}}); }),
              HasSubstr(R"(column 3 ("a") differs from an earlier row of the same case)"));
}

TEST(CurveFiles, AWindowHasTheScalarsOfItsLastRow) {
  const DataFile file = curves_in("v,state\n1,a\n2,a\n3,b\n4,b\n5,c\n",
                                  {.scalars = {"state"}, .window = 3, .stride = 2});
  EXPECT_THAT(spell_cases(file), ElementsAre("1 2 3", "3 4 5"));
  EXPECT_THAT(scalars_of(file), ElementsAre("state", "'b'", "'c'"));
}

TEST(ProcessNetwork, ThreadsDoNotChangeTheChoiceOrTheBytes) {
  const Bumps bumps(20);
  const auto train = [&](std::int64_t threads) {
    return fit(bumps.dataset(),
               {.hidden_layer_sizes = {{3}}, .n_basis = 4, .max_iter = 5, .n_jobs = threads})
        .model;
  };
  const Model model = train(1);
  EXPECT_EQ(evaluate(model, bumps.dataset())["accuracy"], 1);
  EXPECT_EQ(model.to_bytes(), train(3).to_bytes());
  EXPECT_EQ(model.to_bytes(), Model::from_bytes(model.to_bytes()).to_bytes());
}

TEST(ProcessNetwork, DescentGivesEachKindOfWeightItsOwnRate) {
  const Bumps bumps(10);
  // How far one step moves the first layer's weights and its thresholds.
  const auto moves = [&](double process, double threshold) {
    const auto after = [&](double scale) {
      const Options options{.hidden_layer_sizes = {{2}},
                            .alpha = 0,
                            .preprocessing = Preprocessing::none,
                            .basis = Basis::cosine,
                            .n_basis = 4,
                            .process_rate = process * scale,
                            .threshold_rate = threshold * scale,
                            .solver = Solver::gd,
                            .max_iter = 1};
      return fit(bumps.dataset(), options).model.weight_functions();
    };
    const CurveProfile start = after(1e-20);
    const CurveProfile end = after(1);
    return std::pair(end.over_time[9] - start.over_time[9],
                     end.thresholds[0] - start.thresholds[0]);
  };
  const auto [weight, threshold] = moves(1, 1);
  const auto [other_weight, other_threshold] = moves(3, 0.5);
  EXPECT_NEAR(other_weight / weight, 3, 1e-3);
  EXPECT_NEAR(other_threshold / threshold, 0.5, 1e-3);
}

TEST(ProcessNetwork, CurvesAndTablesAreNotMistakenForEachOther) {
  const Bumps bumps(6);
  const Table plain = numbers(bumps.labels);
  EXPECT_THAT(
      error_of([&] { std::ignore = fit(bumps.dataset(), quick_options()).model.predict(plain); }),
      HasSubstr("trained on curves"));
  EXPECT_THAT(error_of([&] {
                std::ignore =
                    fit({plain, plain}, quick_options()).model.predict(bumps.dataset().inputs);
              }),
              HasSubstr("trained on a table"));
}

}  // namespace
}  // namespace shoal::test
