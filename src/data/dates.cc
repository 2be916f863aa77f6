#include "data/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <string>

#include "core/text.h"

namespace shoal::data {
namespace {

class Scanner {
 public:
  struct Part {
    int value = 0;
    std::size_t digits = 0;  // none for a month's name
  };

  explicit Scanner(std::string_view text) : text_(text) {}

  [[nodiscard]] bool done() const { return text_.empty(); }
  [[nodiscard]] char peek() const { return done() ? '\0' : text_.front(); }

  bool skip(std::string_view any_of) {
    if (done() || !std::ranges::contains(any_of, text_.front())) return false;
    text_.remove_prefix(1);
    return true;
  }

  std::string letters() {
    const auto length =
        std::ranges::find_if(text_, [](char c) { return (c | 0x20) < 'a' || (c | 0x20) > 'z'; }) -
        text_.begin();
    const std::string_view word = text_.substr(0, static_cast<std::size_t>(length));
    text_.remove_prefix(word.size());
    return lowercase(word);
  }

  std::optional<Part> number(std::size_t most_digits) {
    Part part;
    for (; part.digits < most_digits && is_digit(peek()); ++part.digits, text_.remove_prefix(1)) {
      part.value = 10 * part.value + (peek() - '0');
    }
    return part.digits > 0 ? std::optional(part) : std::nullopt;
  }

  std::optional<Part> number_or_month() {
    if (is_digit(peek())) return number(4);
    static constexpr std::array<std::string_view, 12> kMonths{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const std::string word = letters();
    for (std::size_t i = 0; word.size() >= 3 && i < kMonths.size(); ++i) {
      if (kMonths[i].starts_with(word)) return Part{static_cast<int>(i) + 1, 0};
    }
    return std::nullopt;
  }

 private:
  std::string_view text_;
};

using Part = Scanner::Part;

std::optional<double> midnight(Part year, Part month, Part day) {
  if ((year.digits != 4 && year.digits != 2) || month.digits > 2 || day.digits == 0 ||
      day.digits > 2)
    return std::nullopt;
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;  // as POSIX does
  const std::chrono::year_month_day date = std::chrono::year(year.value) / month.value / day.value;
  if (!date.ok()) return std::nullopt;
  return 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::optional<double> scan_day(Scanner& text, std::optional<DateOrder> order) {
  const auto first = text.number_or_month();
  const char mark = text.peek();
  if (!first || !text.skip("-/. ")) return std::nullopt;
  const auto second = text.number_or_month();
  if (!second) return std::nullopt;
  if (text.done() && mark == '-' && first->digits == 4 && second->digits == 2)
    return midnight(*first, *second, {1, 1});
  const bool named_month = first->digits == 0 || second->digits == 0;
  if (named_month) text.skip(",");
  if (!text.skip({&mark, 1}) || (mark == ' ' && !named_month)) return std::nullopt;
  const auto third = text.number(4);
  if (!third) return std::nullopt;

  if (first->digits == 4) return midnight(*first, *second, *third);
  if (named_month) order = first->digits == 0 ? DateOrder::month_first : DateOrder::day_first;
  if (mark == '.' && !named_month) {
    // 1.2.10 is a version number, and 01.02.10 a date.
    if (third->digits == 2 && first->digits + second->digits < 4) return std::nullopt;
    order = order.value_or(DateOrder::day_first);
  }
  if (!order) return std::nullopt;
  return order == DateOrder::day_first ? midnight(*third, *second, *first)
                                       : midnight(*third, *first, *second);
}

/// The seconds by which the zone is ahead of UTC.
std::optional<int> scan_zone(Scanner& text) {
  const int sign = text.peek() == '-' ? -1 : 1;
  if (!text.skip("+-")) return 0;
  const auto hours = text.number(2);
  text.skip(":");
  if (!hours) return std::nullopt;
  return sign * (3600 * hours->value + 60 * text.number(2).value_or(Part{}).value);
}

std::optional<double> scan_time(Scanner text) {
  auto hour = text.number(2);
  const auto minute = text.skip(":") ? text.number(2) : std::nullopt;
  const auto second = text.skip(":") ? text.number(2) : Part{};
  if (!hour || !minute || !second || minute->digits != 2) return std::nullopt;
  double fraction = 0;
  if (text.skip(".,")) {
    double unit = 1;
    while (const auto digit = text.number(1)) fraction += digit->value * (unit /= 10);
  }
  text.skip(" ");
  const std::string suffix = text.letters();
  if (suffix == "am" || suffix == "pm") {
    hour->value = hour->value % 12 + (suffix == "pm" ? 12 : 0);
  } else if (!suffix.empty() && suffix != "z" && suffix != "utc" && suffix != "gmt") {
    return std::nullopt;
  }
  const auto zone = scan_zone(text);
  if (!zone || !text.done() || hour->value > 24 || minute->value > 59 || second->value > 60)
    return std::nullopt;
  return 3600 * hour->value + 60 * minute->value + second->value - *zone + fraction;
}

}  // namespace

std::optional<double> parse_date(std::string_view text, std::optional<DateOrder> order) {
  // The usual form needs no search for where its parts end.
  const auto part = [&](std::size_t first, std::size_t digits) {
    Part found;
    for (const char c : text.substr(first, digits))
      found = {10 * found.value + (c - '0'), found.digits + (is_digit(c) ? 1 : 9)};
    return found;
  };
  if (text.size() == 10 && is_digit(text[0]) && text[4] == '-' && text[7] == '-')
    return midnight(part(0, 4), part(5, 2), part(8, 2));

  Scanner scanner(text);
  const auto day = scan_day(scanner, order);
  if (!day) return scan_time(Scanner(text));
  if (scanner.done()) return day;
  scanner.skip(",");
  const auto time = scanner.skip("T ") ? scan_time(scanner) : std::nullopt;
  return time ? std::optional(*day + *time) : std::nullopt;
}

}  // namespace shoal::data
