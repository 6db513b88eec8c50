#include "cli/report.hpp"
#include <charconv>

#include "hashlife/error.hpp"

namespace hashlife::cli {

std::string Report::words_for(const Value& value) {
  constexpr std::size_t kMostShown = 10;
  return value.visit(
      [](const auto&) { return std::string(); }, [](const std::string& text) { return text; },
      [](bool yes) { return std::string(yes ? "yes" : "NO"); },
      [](const BigInt& count) { return with_commas(count); }, [](double number) { return fixed(number, 2); },
      [](const Rule& rule) { return rule.name(); }, [](const Point& point) { return text_of(point); },
      [](const Rect& box) {
        return with_commas(box.width) + " x " + with_commas(box.height) + " at " + text_of(box.corner());
      },
      [](const Range& range) {
        return std::to_string(range.start) + " to " + std::to_string(range.end() - 1);
      },
      [](const std::vector<CensusEntry>& census) { return census_in_words(census); },
      [](const std::vector<Value>& list) {
        std::string text;
        for (std::size_t i = 0; i < std::min(list.size(), kMostShown + 1); ++i)
          text += (text.empty() ? "" : ", ") + (i < kMostShown ? words_for(list[i]) : "...");
        return text;
      });
}

void Report::add_all(const Record& record, const Words& words) {
  const Json own = json_of(Value(record));
  json_.update(own);
  for (std::size_t i = 0; const Description::Field& field : record.description->fields) {
    const Value& value = record.values[i++];
    const auto given = words.find(field.name());
    if (given != words.end()) {
      label(field.name(), given->second);
    } else if ((field.flags & Description::Field::kDetail) == 0) {
      label(field.name(), words_for(value));
    }
  }
}

void Report::label(const std::string& key, const std::string& words) {
  constexpr std::size_t kLabelWidth = 12;
  std::string name = key + " ";
  std::ranges::replace(name, '_', ' ');
  name.resize(std::max(name.size(), kLabelWidth), ' ');
  if (!words.empty()) say(name + printable(words));
}

void Report::tabulate(const Rows& rows, std::size_t left_columns, bool has_long_tail) {
  if (rows.size() > 1) say("\n" + table(rows, left_columns, has_long_tail));
}

void Report::tabulate(const std::vector<CensusEntry>& census, const Named<std::string>& speeds) {
  Rows rows{{"apgcode", "name", "count"}};
  for (const auto& [apgcode, name, count] : census) rows.push_back({apgcode, name, with_commas(count)});
  tabulate(rows, census, speeds, false);
}

void Report::tabulate(Rows rows, const std::vector<CensusEntry>& census, const Named<std::string>& speeds,
                      bool has_long_tail) {
  std::map<std::string, std::string> by_code(speeds.begin(), speeds.end());
  for (std::size_t i = 0; i < rows.size() && !speeds.empty(); ++i)
    rows[i].insert(rows[i].begin() + 2, i == 0 ? "speed" : by_code[census[i - 1].apgcode]);
  tabulate(rows, speeds.empty() ? 2 : 3, has_long_tail);
}

void Report::write(std::ostream& out, bool as_json) const {
  if (!as_json || !list_.entry) {
    out << (as_json ? dumped(json_) + "\n" : text_);
    return;
  }
  const std::string head = dumped(json_);
  out << head.substr(0, head.size() - 1) << ",\"" << list_.key << "\":[";
  for (std::size_t i = 0; i < list_.size; ++i) out << (i > 0 ? "," : "") + dumped(list_.entry(i));
  out << "]}\n";
}

std::string text_of(const Point& point) {
  return "(" + point.x.to_string() + ", " + point.y.to_string() + ")";
}

std::string text_of(const std::vector<Course>& courses) {
  std::vector<Value> names;
  names.reserve(courses.size());
  for (const Course& course : courses) names.emplace_back(course.name());
  return Report::words_for(names);
}

void add_course(Rows& rows, const Course& course) {
  if (rows[0].back() != "colour") rows[0].insert(rows[0].end(), {"course", "colour"});
  rows.back().insert(rows.back().end(), {course.name(), Report::words_for(value_of(course.colour()))});
}

std::string fixed(double value, int decimals) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

std::string table(const Rows& rows, std::size_t left_columns, bool has_long_tail) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(has_long_tail && i + 1 == row.size() ? 0 : widths[i] - row[i].size(), ' ');
      line += (i < left_columns ? printable(row[i]) + padding : padding + printable(row[i])) + "  ";
    }
    text += (text.empty() ? "" : "\n") + line.substr(0, line.find_last_not_of(' ') + 1);
  }
  return text;
}

}  // namespace hashlife::cli
