#include "shoal/read.h"

#include <fmt/format.h>

#include <array>

#include "core/text.h"
#include "data/readers.h"
#include "shoal/error.h"

namespace shoal {
namespace {

void refuse_binary(const data::TextSource& source) {
  struct Signature {
    std::string_view magic;
    std::string_view format;
    std::string_view reader;
  };
  static constexpr std::array<Signature, 4> kSignatures{{
      {"PAR1\x15", "a Parquet file", "read_parquet"},
      {"ARROW1", "an Arrow file", "read_feather"},
      {"PK\x03\x04", "an Excel workbook or a zip archive", "read_excel"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook", "read_excel"},
  }};
  for (const auto& [magic, format, reader] : kSignatures) {
    if (!source.start().starts_with(magic)) continue;
    throw DataError(
        fmt::format("{} is {}. Save it as CSV, or train in Python:\n  frame = pandas.{}({})\n"
                    "  shoal.MLPClassifier().fit(frame.drop(columns=\"target\"), "
                    "frame[\"target\"]).save(\"model.shoal\")",
                    source.name(), format, reader, quote(source.name())));
  }
  if (source.start().contains('\0')) {
    throw DataError(
        source.name() +
        " is not UTF-8 text; if it is text, name its encoding, as in --encoding utf-16");
  }
}

void check(const ReadOptions& options) {
  if (const char separator = options.separator.value_or(',');
      separator == '"' || separator == '.' || separator == '-' || is_line_end(separator) ||
      is_digit(separator)) {
    throw OptionError(quote({&separator, 1}) + " cannot separate fields");
  }
  if (const char decimal = options.decimal.value_or('.'); decimal != '.' && decimal != ',') {
    throw OptionError(
        fmt::format("decimal is {}, but must be a point or a comma", quote({&decimal, 1})));
  }
}

FileFormat choose_format(const data::TextSource& source, const ReadOptions& options) {
  if (options.format) return *options.format;
  if (options.separator || options.header || options.skip_lines || options.decimal)
    return FileFormat::csv;
  const std::string_view preview = source.preview();
  if (data::looks_like_ts(preview)) return FileFormat::ts;
  if (data::looks_like_libsvm(preview)) return FileFormat::libsvm;
  return data::looks_like_fann(preview, !source.large()) ? FileFormat::fann : FileFormat::csv;
}

}  // namespace

DataFile read_file(const std::filesystem::path& path, const ReadOptions& options) {
  check(options);
  data::TextSource source(path, options.encoding);
  refuse_binary(source);
  const FileFormat format = choose_format(source, options);
  if (format == FileFormat::csv) return data::read_csv(source, options);
  if (format == FileFormat::ts) return data::read_ts(source);
  return format == FileFormat::libsvm ? data::read_libsvm(source, options)
                                      : data::read_fann(source);
}

}  // namespace shoal
