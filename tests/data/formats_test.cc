#include <zlib.h>

#include "core/files.h"
#include "support/helpers.h"

namespace shoal::test {
namespace {

TEST(Libsvm, WhatIsLeftOutIsZero) {
  const char* text = "+1 1:0.5 3:2 # first\n-1 qid:4 2:7 \n\n-1\n";
  const DataFile file = read_text(text);
  EXPECT_THAT(spell_rows(file.table), ElementsAre("'+1'|0.5|0|2", "'-1'|0|7|0", "'-1'|0|0|0"));
  EXPECT_THAT(file.targets, ElementsAre(0));
  EXPECT_EQ(spell_rows(read_text(text, {.sparse_inputs = 4}).table)[0], "'+1'|0.5|0|2|0");
  EXPECT_EQ(spell_rows(read_text(text, {.sparse_inputs = 2}).table)[0], "'+1'|0.5|0");
}

TEST(Libsvm, AModelOfAFileFromZeroReadsOthersFromZero) {
  const Model model = fit(make_dataset(read_text("1 0:1 1:2\n0 0:3\n"), {}), quick_options()).model;
  EXPECT_THAT(spell_rows(read_text("1 1:5\n", model.read_options()).table),
              ElementsAre("label|0|1", "'1'|0|5"));
}

TEST(Libsvm, FaultsNameTheirLine) {
  EXPECT_THAT(error_of([] { read_text("1 1:2\n0 2:x\n", {.format = FileFormat::libsvm}); }),
              HasSubstr("line 2: \"x\" is not a number"));
  EXPECT_THAT(error_of([] { read_text("1 1:2\n0 4000000000:1\n"); }),
              HasSubstr("line 2: index 4000000000 is past the limit"));
}

TEST(Fann, OutputsAreTheTargets) {
  const DataFile file = read_text("2 3 2\n1 2 3 \n0 1 \n4 5 6\n1 0\n");
  EXPECT_THAT(spell_rows(file.table), ElementsAre("1|2|3|0|1", "4|5|6|1|0"));
  EXPECT_THAT(file.targets, ElementsAre(3, 4));
  EXPECT_THAT(read_text("5 3 3\n1 2 3\n4 5 6\n").targets, testing::IsEmpty());
}

TEST(Fann, TheCountOfRowsMustHold) {
  EXPECT_THAT(error_of([] { read_text("3 2 1\n1 2\n0\n"); }),
              HasSubstr("ends after 1 of the 3 rows"));
  EXPECT_THAT(error_of([] { read_text("1 2 1\n1 2\n0\n3 4\n1\n"); }),
              HasSubstr("line 4: the file goes on"));
}

TEST(Gzip, IsReadWholeOrRefused) {
  const Scratch scratch;
  const std::filesystem::path path = scratch.path() / "t.gz";
  gzFile file = gzopen(path.c_str(), "wb");
  gzputs(file, "a,b\n1,2\n3,4\n");
  gzclose(file);
  EXPECT_THAT(spell_rows(read_file(path).table), ElementsAre("a|b", "1|2", "3|4"));
  const std::string bytes = read_bytes(path);
  EXPECT_THAT(error_of([&] { read_text(bytes.substr(0, bytes.size() - 5)); }),
              HasSubstr("cut short"));
}

TEST(OtherFiles, GetTheReasonOrThePythonRoute) {
  EXPECT_THAT(error_of([] { read_text("PAR1\x15\x04"); }), HasSubstr("pandas.read_parquet"));
  EXPECT_THAT(error_of([] { read_text("PK\x03\x04\x14"); }), HasSubstr("pandas.read_excel"));
  EXPECT_THAT(error_of([] { read_file("no-such.csv"); }), HasSubstr("no-such.csv: No such file"));
  EXPECT_THAT(error_of([] { read_file(Scratch().path()); }), HasSubstr("Is a directory"));
}

TEST(Table, FilteredRowsKeepTheirLines) {
  const Table table = read_text("a,b\n1,x\n2,y\n\n3,z\n").table.filter({false, true, true});
  EXPECT_THAT(spell_rows(table), ElementsAre("a|b", "2|'y'", "3|'z'"));
  EXPECT_THAT(table.describe_row(1), testing::EndsWith("line 5"));
}

TEST(Dataset, AColumnHasOneRole) {
  const DataFile file = read_text("a,b,c,y\n1,2,3,4\n");
  EXPECT_THAT(
      spell_rows(make_dataset(file, {.targets = {"4"}, .drop = {"a"}, .weight = "c"}).inputs),
      ElementsAre("b", "2"));
  EXPECT_THAT(error_of([&] { make_dataset(file, {.targets = {"y"}, .drop = {"4"}}); }),
              HasSubstr("both a target and dropped"));
  EXPECT_THAT(error_of([&] { make_dataset(file, {.targets = {"Y"}}); }),
              HasSubstr("there are \"y\", \"a\""));
}

}  // namespace
}  // namespace shoal::test
