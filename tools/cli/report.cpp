#include "cli/report.hpp"

#include <charconv>

namespace hashlife::cli {

namespace {

void add_states(Report& report, const Pattern& pattern) {
  const std::vector<BigInt> counts = pattern.state_counts();
  Json states = Json::object();
  std::string text;
  for (std::size_t state = 1; state < counts.size(); ++state) {
    if (counts[state].is_zero()) continue;
    states[std::to_string(state)] = counts[state];
    text += (text.empty() ? "" : "; ") + std::to_string(state) + ": " + with_commas(counts[state]);
  }
  report.add("states", states, text);
}

}  // namespace

void Report::add(const std::string& key, Json value, const std::string& for_people) {
  constexpr std::size_t kLabelWidth = 12;
  json_[key] = std::move(value);
  if (for_people.empty()) return;
  std::string label = key + " ";
  std::ranges::replace(label, '_', ' ');
  label.resize(std::max(label.size(), kLabelWidth), ' ');
  say(label + printable(for_people));
}

void Report::describe(const Pattern& pattern) {
  const std::string digest = pattern.digest();  // first, since it counts the cells on the way
  const std::optional<Rect> box = pattern.bounds();
  add("generation", pattern.generation());
  add("population", pattern.population());
  if (pattern.rule().many_states()) add_states(*this, pattern);
  add("rule", pattern.rule().name());
  add("bounds", or_null(box), box ? text_of(*box) : "empty");
  add("digest", digest);
}

std::string text_of(const Point& point) {
  return "(" + point.x.to_string() + ", " + point.y.to_string() + ")";
}

std::string text_of(const Rect& box) {
  return with_commas(box.width) + " x " + with_commas(box.height) + " at " + text_of(box.corner());
}

std::string fixed(double value, int decimals) {
  std::array<char, 400> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals).ptr};
}

std::string table(const std::vector<std::vector<std::string>>& rows, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      line += (i < left_columns ? printable(row[i]) + padding : padding + printable(row[i])) + "  ";
    }
    text += (text.empty() ? "" : "\n") + line.substr(0, line.find_last_not_of(' ') + 1);
  }
  return text;
}

}  // namespace hashlife::cli
