#include "coefficient_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <fstream>
#include <string_view>

namespace polymul {
namespace {

using std::string_view;
constexpr auto npos = string_view::npos;
constexpr string_view blanks = " \t";
constexpr string_view delimiters = " \t,;[](){}";
constexpr string_view openers = "[({";
constexpr string_view closers = "])}";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

string_view trim(string_view text, string_view unwanted = blanks) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Removes `prefix` from `text` if it is there.
bool take(string_view& text, string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Without its quotes and sign. Documents write a minus as U+2212.
string_view magnitude(string_view word, bool& negative) {
  if (word.size() >= 2 && word.front() == word.back() && (word[0] == '"' || word[0] == '\'')) {
    word = word.substr(1, word.size() - 2);
  }
  negative = take(word, "-") || take(word, "\xE2\x88\x92");
  if (!negative) take(word, "+");
  return word;
}

/// The digits of a whole number that was written as a float, as in 3.0 or 3.000000e+02. Anything
/// else is returned as it is: 3.000 may be 3000, and 3E+15 may have been rounded.
std::string without_point(string_view number) {
  const std::size_t point = number.find('.');
  const std::size_t e = std::min(number.find("e+"), number.find("E+"));
  if (point == npos || point == 0 || point > e || number.size() > 40) return std::string(number);
  const string_view fraction = number.substr(point + 1, e - point - 1);
  std::size_t shift = 0;
  const bool readable =
      e == npos ? fraction.size() != 3
                : std::from_chars(&number[e] + 2, number.end(), shift).ptr == number.end();
  const bool exact = shift <= fraction.size() && point + shift <= 15 &&
                     fraction.find_first_not_of('0', shift) == npos;
  if (!readable || !exact) return std::string(number);
  return std::string(number.substr(0, point)).append(fraction.substr(0, shift));
}

/// What programs write for a missing value.
bool is_placeholder(string_view word) {
  constexpr string_view known[] = {"nan", "NaN",  "inf",  "NA",   "n/a",
                                   "N/A", "null", "NULL", "None", "?"};
  return std::ranges::count(known, word) != 0;
}

/// U+FF10 to U+FF19, which East Asian keyboards type.
bool starts_with_wide_digit(string_view word) {
  return word >= "\xEF\xBC\x90" && word < "\xEF\xBC\x9A";
}

/// A line that starts with a word, and holds neither a list nor two numbers in a row.
bool is_title(string_view line) {
  bool first = true;
  bool after_number = false;
  while (!(line = trim(line, " \t,;")).empty()) {
    const string_view word = line.substr(0, line.find_first_of(" \t,;"));
    line.remove_prefix(word.size());
    bool negative = false;
    const string_view bare = magnitude(trim(word, "[]"), negative);
    const bool number =
        bare.empty() || is_digit(bare[0]) || bare[0] == '.' || starts_with_wide_digit(bare);
    if (first ? number || negative || is_placeholder(bare) || openers.find(bare[0]) != npos
              : number && after_number) {
      return false;
    }
    first = false;
    after_number = number;
  }
  return true;
}

class Parser {
 public:
  Parser(std::string path, std::size_t limit) : path_(std::move(path)), limit_(limit) {}

  std::vector<Integer> parse(string_view text) {
    take(text, "\xEF\xBB\xBF");
    if (text.find('\0') != npos) fail(1, "this is binary or UTF-16: save it as UTF-8 text");
    while (!text.empty()) {
      const string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      if (!take(text, "\r\n") && !text.empty()) text.remove_prefix(1);
      ++line_;
      parse_line(line);
    }
    if (closer_ != 0 && !closed_) fail(line_, fmt::format("the closing '{}' is missing", closer_));
    if (values_.empty() && !closed_) fail(std::max<std::size_t>(line_, 1), "no coefficients");
    if (closer_ == 0 && rows_ > 1 && widest_ == 2 && !continued_) {
      fail(first_pair_line_,
           "two numbers on a line could be an index and a value, or one number with a comma or a "
           "space in it: give one coefficient a line, or put the list in [ ]");
    }
    return std::move(values_);
  }

 private:
  [[noreturn]] void fail(std::size_t line, string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", path_, line, cause));
  }

  void parse_line(string_view line) {
    // #REF! and #N/A are a spreadsheet's errors, not comments.
    const std::size_t hash = line.find('#');
    const bool cell_error = hash != npos && (line.ends_with('!') || line.substr(hash) == "#N/A");
    if (!cell_error) line = line.substr(0, hash);
    line = trim(line);
    if (line == "\"\"" && empty_cell_line_ == 0) empty_cell_line_ = line_;
    if (trim(line, " \t,;\"").empty()) return;
    if (values_.empty() && closer_ == 0 && !cell_error) {
      const std::size_t equals = line.find('=');
      const string_view assigned = equals == npos ? "" : trim(line.substr(equals + 1));
      if (!assigned.empty() && openers.find(assigned[0]) != npos) {
        line = assigned;  // f = [1, 2, 3]
      } else if (is_title(line) && !looks_like_a_value(line)) {
        title_line_ = line_;
        empty_cell_line_ = 0;
        return;
      }
    }
    if (empty_cell_line_ != 0) fail(empty_cell_line_, "a value is missing: write 0 for a zero");
    const std::size_t before = values_.size();
    // Spreadsheets pad short rows with separators, and wrapped lists end their lines with one.
    parse_items(line.substr(0, line.find_last_not_of(" \t,;") + 1));
    const std::size_t count = values_.size() - before;
    if (count == 2 && first_pair_line_ == 0) first_pair_line_ = line_;
    if (count == 2 && rows_ == 0) continued_ = line.ends_with(',');
    widest_ = std::max(widest_, count);
    ++rows_;
  }

  /// Right under a title, a word and an integer are more likely a spoiled first value.
  bool looks_like_a_value(string_view line) const {
    const string_view rest = line.substr(std::min(line.find(' '), line.size() - 1) + 1);
    return title_line_ != 0 && title_line_ + 1 == line_ && !rest.empty() &&
           std::ranges::all_of(rest, is_digit);
  }

  void parse_items(string_view rest) {
    char gap = 0;  // what has come since the last number of this line
    bool after_number = false;
    while (!(rest = trim(rest)).empty()) {
      const char c = rest[0];
      std::size_t length = 1;
      if (closed_) fail(line_, "there is more after the end of the list");
      if (c == ',' || c == ';') {
        if (gap != 0 || !after_number) fail(line_, "a value is missing: write 0 for a zero");
        gap = c;
      } else if (openers.find(c) != npos) {
        if (closer_ != 0 || !values_.empty()) fail(line_, "a list starts inside the list");
        closer_ = closers[openers.find(c)];
      } else if (closers.find(c) != npos) {
        if (c != closer_) fail(line_, fmt::format("'{}' closes nothing", c));
        closed_ = true;
      } else {
        if (after_number) note_separator(gap == 0 ? ' ' : gap);
        length = std::min(rest.find_first_of(delimiters), rest.size());
        add(rest.substr(0, length), after_number);
        after_number = true;
        gap = 0;
      }
      rest.remove_prefix(length);
    }
  }

  void note_separator(char separator) {
    if (separator_ != 0 && separator != separator_) {
      fail(line_, fmt::format("both '{}' and '{}' separate values, so one may be part of a number: "
                              "use one separator, and plain integers",
                              separator_, separator));
    }
    separator_ = separator;
  }

  void add(string_view word, bool after_number) {
    bool negative = false;
    const std::string digits = without_point(magnitude(word, negative));
    if (digits.empty() || !std::ranges::all_of(digits, is_digit)) {
      fail(line_, fmt::format("{:?} is not a decimal integer", word.substr(0, 40)));
    }
    if (after_number && closer_ == 0 && digits.size() == 3 && digits[0] == '0') {
      fail(line_, fmt::format("{:?} looks like the thousands of the number before it: write that "
                              "without a separator, or put the list in [ ]",
                              word));
    }
    if (values_.size() == limit_) {
      fail(line_, fmt::format("more than the ring's {} coefficients", limit_));
    }
    values_.push_back({negative, digits});
  }

  std::string path_;
  std::size_t limit_;
  std::vector<Integer> values_;
  std::size_t line_ = 0;
  std::size_t title_line_ = 0;
  std::size_t empty_cell_line_ = 0;
  char separator_ = 0;
  char closer_ = 0;
  bool closed_ = false;
  // The shape of the lines that hold values.
  std::size_t rows_ = 0;
  std::size_t widest_ = 0;
  std::size_t first_pair_line_ = 0;
  bool continued_ = false;
};

}  // namespace

std::vector<Integer> read_coefficients(const std::string& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  std::string text(max_file_size + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  if (text.size() > max_file_size) {
    throw InputError(fmt::format("{}: larger than the limit of {} MB", path, max_file_size >> 20));
  }
  return Parser(path, limit).parse(text);
}

}  // namespace polymul
