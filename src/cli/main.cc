#include <cstdio>
#include <exception>
#include <iostream>
#include <new>

#include "cli/arguments.h"
#include "core/files.h"
#include "shoal/error.h"

namespace {

int fail(const char* message, int status) {
  std::cerr << "shoal: error: " << message << '\n';  // unlike a print, this cannot throw
  return status;
}

}  // namespace

int main(int count, char** words) {
  using namespace shoal::cli;
  try {
    const auto parsed = parse_arguments(count, words);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& arguments = std::get<Arguments>(parsed);
    arguments.command(arguments);
    if (std::fflush(stdout) != 0)
      throw shoal::FileError("write", "standard output", shoal::last_system_error());
    return 0;
  } catch (const shoal::OptionError& error) {
    return fail(error.what(), kWrongUsage);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", kFailed);
  } catch (const std::exception& error) {
    return fail(error.what(), kFailed);
  }
}
