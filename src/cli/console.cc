#include "cli/console.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "core/text.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted = false;  // a signal sets it

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console(const Arguments& arguments)
    : arguments_(arguments), terminal_(isatty(STDERR_FILENO) == 1) {}

void Console::note(std::string_view text) {
  clear_bar();
  if (arguments_.options.verbose != false) fmt::print(stderr, "{}\n", text);
}

void Console::clear_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);  // it must not throw
  bar_shown_ = false;
}

void Console::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (now < next_update_) return;
  next_update_ = now + (terminal_ ? 100ms : 1000ms);

  std::string line = fmt::format("{:3.0f}%", 100 * progress.fraction);
  if (progress.fraction > 0.01) {
    line += fmt::format("  {:.0f} s left", std::chrono::duration<double>(now - start_).count() *
                                               (1 / progress.fraction - 1));
  }
  if (progress.epoch > 0)
    line += fmt::format("  epoch {}/{}  loss {:.4g}", progress.epoch, progress.epochs,
                        progress.train_loss);
  if (progress.validation_loss) line += fmt::format("  valid {:.4g}", *progress.validation_loss);
  if (!terminal_) {
    fmt::print(stderr, "{}\n", line);
    return;
  }
  constexpr std::size_t kCells = 16;
  line = fmt::format("[{:<{}}] {}",
                     std::string(static_cast<std::size_t>(progress.fraction * kCells), '#'), kCells,
                     line);
  fmt::print(stderr, "\r{:.{}}\033[K", line, terminal_width() - 1);
  bar_shown_ = true;
}

FitControl Console::control() {
  catch_interrupts();
  start_ = Clock::now();
  next_update_ = start_ + 100ms;
  FitControl control{
      .should_stop = [] { return interrupted.load(); },
      .on_note = [this](const Note& decision) { note(decision.text); },
      .on_unused_option =
          [this](std::string_view option, std::string_view reason) {
            const auto given = arguments_.given.find(option);
            if (given != arguments_.given.end())
              throw OptionError(fmt::format("{} has no effect, because {}", given->second, reason));
          }};
  if (arguments_.options.verbose.value_or(terminal_))
    control.on_progress = [this](const Progress& progress) { show(progress); };
  return control;
}

std::string printable(std::string_view text) {
  const std::string quoted = quote(text);
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace shoal::cli
