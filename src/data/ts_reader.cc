// The .ts format of aeon and sktime: @ lines, then a case on each line. Commas separate its values
// or (time,value) pairs, and colons its channels and its target.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/processor.h"
#include "core/text.h"
#include "data/curve_store.h"
#include "data/dates.h"
#include "data/limits.h"
#include "data/numbers.h"
#include "data/readers.h"
#include "data/token_lines.h"
#include "data/words.h"
#include "shoal/error.h"

namespace shoal::data {
namespace {

bool is_ts_comment(std::string_view line) {
  return line.empty() || line.front() == '#' || line.front() == '%';
}

/// Takes the text up to `mark`, or all of it, and the mark too.
std::string_view take_until(std::string_view& text, std::size_t mark) {
  const std::string_view taken = trim(text.substr(0, mark));
  text.remove_prefix(mark < text.size() ? mark + 1 : text.size());
  return taken;
}

class TsReader {
 public:
  explicit TsReader(TextSource& source) : name_(source.name()), lines_(source) {}

  DataFile read() && {
    read_header();
    while (const auto line = next_line()) read_case(*line);
    if (store_.steps.empty()) throw DataError(name_ + " has no cases");

    const auto namer = [name = name_, lines = std::make_shared<std::vector<std::size_t>>(
                                          std::move(case_lines_))](std::size_t index) {
      return fmt::format("{}, line {}, case {}", name, (*lines)[index], index + 1);
    };
    DataFile file{Table({}, {{store_.steps.size(), {}}}, namer)};
    Curves curves = std::move(store_).finish(channels_);
    curves.dated = dated_.value_or(false);
    curves.namer = namer;
    file.table.add_curves(std::move(curves));
    if (!task_) return file;
    file.table.add_words("target", targets_);
    file.targets = {1};
    file.task = task_;
    return file;
  }

 private:
  struct Sample {
    double time;
    double value;
  };

  std::optional<std::string_view> next_line() {
    while (const auto line = lines_.next_text()) {
      if (!is_ts_comment(trim(*line))) return trim(*line);
    }
    return std::nullopt;
  }

  void read_header() {
    std::vector<std::string_view> words;
    while (const auto line = next_line()) {
      split_tokens(*line, words);
      const std::string key = lowercase(words.front());
      if (key == "@data") return;
      if (key.front() != '@') lines_.fail("a .ts file needs the line @data before its cases");
      const bool on = words.size() > 1 && lowercase(words[1]) == "true";
      if (key == "@timestamps") stamped_ = on;
      if (key == "@classlabel" && on) task_ = Task::classification;
      if (key == "@targetlabel" && on) task_ = Task::regression;
      if (key == "@univariate" && on) channels_ = 1;
      if (key.starts_with("@dimension") && words.size() > 1)
        channels_ = static_cast<std::size_t>(std::clamp(lines_.number(words[1]), 0.0, 1e9));
    }
    throw DataError(name_ + " lacks the line @data");
  }

  [[noreturn]] void fail(std::string_view message) const {
    lines_.fail(fmt::format("case {} {}", store_.steps.size() + 1, message));
  }

  [[nodiscard]] double value(std::string_view word) const {
    if (const auto number = parse_number(word)) return *number;
    if (!is_missing(word)) fail(fmt::format("has {}, which is not a number", quote(word)));
    return kGap;
  }

  double time(std::string_view word) {
    const auto number = parse_number(word);
    const auto moment = number ? number : parse_date(word);
    if (!moment || !std::isfinite(*moment))
      fail(fmt::format("has {}, which is not a time", quote(word)));
    if (dated_.value_or(!number) != !number) fail("mixes dates and numbers as times");
    dated_ = !number;
    return *moment;
  }

  /// Takes one channel off `text`. Without stamps, a step's number is its time.
  void read_channel(std::string_view& text, std::vector<Sample>& samples) {
    if (!stamped_) {
      std::string_view rest = take_until(text, text.find(':'));
      while (!rest.empty())
        samples.push_back(
            {static_cast<double>(samples.size()), value(take_until(rest, rest.find(',')))});
      return;
    }
    for (text = trim(text); !text.empty() && text.front() != ':'; text = trim(text)) {
      if (text.front() != '(' || !text.contains(')'))
        fail("needs (time,value) pairs, as @timeStamps says");
      std::string_view pair = take_until(text, text.find(')')).substr(1);
      const double when = time(take_until(pair, pair.rfind(',')));
      samples.push_back({when, value(trim(pair))});
      if (trim(text).starts_with(',')) take_until(text, text.find(','));
    }
    take_until(text, 0);
  }

  void read_case(std::string_view line) {
    if (task_) {
      const std::size_t mark = line.rfind(':');
      if (mark == std::string_view::npos || line.ends_with(')'))
        fail("has no target after its last colon");
      targets_.emplace_back(trim(line.substr(mark + 1)));
      line = line.substr(0, mark);
    }
    std::vector<std::vector<Sample>> channels;
    while (!line.empty()) {
      const bool last_is_empty = line.ends_with(':');
      read_channel(line, channels.emplace_back());
      if (line.empty() && last_is_empty) channels.emplace_back();
    }
    if (channels.empty()) channels.emplace_back();
    if (channels_ == 0) channels_ = channels.size();
    if (channels.size() != channels_)
      fail(fmt::format("has {}, but the file has {}", count_of(channels.size(), "channel"),
                       channels_));
    store(channels);
    case_lines_.push_back(lines_.line());
  }

  /// Channels with the same times share their steps. Others get steps of their own, or are padded.
  void store(const std::vector<std::vector<Sample>>& channels) {
    const bool apart =
        stamped_ && !std::ranges::all_of(channels, [&](const auto& channel) {
          return std::ranges::equal(channel, channels.front(), {}, &Sample::time, &Sample::time);
        });
    std::size_t steps = 0;
    for (const auto& channel : channels)
      steps = apart ? steps + channel.size() : std::max(steps, channel.size());
    if (steps * channels_ > kMaxRowBytes)
      check_fits_in_memory(
          static_cast<double>(store_.values.size() + steps * channels_) * 2 * sizeof(double),
          "the curves");
    for (std::size_t before = 0; const auto& channel : channels) {
      const std::size_t start = store_.values.size();
      store_.values.resize(start + before, kGap);
      store_.values.append_range(channel | std::views::transform(&Sample::value));
      store_.values.resize(start + steps, kGap);
      if (stamped_ && (apart || &channel == channels.data()))
        store_.times.append_range(channel | std::views::transform(&Sample::time));
      if (apart) before += channel.size();
    }
    store_.steps.push_back(steps);
  }

  static constexpr double kGap = std::numeric_limits<double>::quiet_NaN();

  std::string name_;
  TokenLines lines_;
  bool stamped_ = false;
  std::optional<bool> dated_;
  Auto<Task> task_;
  std::size_t channels_ = 0;
  CurveStore store_;
  std::vector<std::string> targets_;
  std::vector<std::size_t> case_lines_;
};

}  // namespace

bool looks_like_ts(std::string_view preview) {
  while (!preview.empty()) {
    const std::string_view line = trim(take_line(preview));
    if (is_ts_comment(line)) continue;
    const std::string start = lowercase(line.substr(0, 9));
    if (start == "@data") return true;
    if (!start.starts_with('@') || start == "@relation") return false;  // the latter is ARFF
  }
  return false;
}

DataFile read_ts(TextSource& source) { return TsReader(source).read(); }

}  // namespace shoal::data
