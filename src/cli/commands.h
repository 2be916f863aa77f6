#pragma once

#include "cli/arguments.h"

namespace shoal::cli {

void train(const Arguments& arguments);
void cv(const Arguments& arguments);
void predict(const Arguments& arguments);
void eval(const Arguments& arguments);
void inspect(const Arguments& arguments);
void generate(const Arguments& arguments);
void grow(const Arguments& arguments);

}  // namespace shoal::cli
