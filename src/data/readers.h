#pragma once

#include <string_view>

#include "data/text_source.h"
#include "shoal/read.h"

namespace shoal::data {

bool looks_like_libsvm(std::string_view preview);
bool looks_like_fann(std::string_view preview, bool whole_file);
bool looks_like_ts(std::string_view preview);

DataFile read_csv(TextSource& source, const ReadOptions& options);
DataFile read_libsvm(TextSource& source, const ReadOptions& options);
DataFile read_fann(TextSource& source);
DataFile read_ts(TextSource& source);

}  // namespace shoal::data
