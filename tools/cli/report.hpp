#pragma once

#include "hashlife/course.hpp"
#include "hashlife/json.hpp"

namespace hashlife::cli {

using Rows = std::vector<std::vector<std::string>>;

/// A command's result, both for people and as one JSON object.
class Report {
 public:
  /// What people are told of some fields, in place of their values. Empty words keep one to the JSON.
  using Words = std::map<std::string, std::string>;

  Report() = default;
  template <class Result>
  explicit Report(const Result& result, const Words& words = {}) {
    add_all(record_of(result), words);
  }

  void add_all(const Record& record, const Words& words = {});
  template <class T>
  void add(const std::string& key, const T& thing) {
    add(key, thing, words_for(value_of(thing)));
  }
  template <class T>
  void add(const std::string& key, const T& thing, const std::string& words) {
    json_[key] = json_of(thing);
    label(key, words);
  }
  /// A list that may be too long to hold as JSON. It comes last.
  void add_list(const std::string& key, std::size_t size, const std::function<Json(std::size_t)>& entry) {
    list_ = {key, size, entry};
  }

  // These are for people alone.
  void label(const std::string& key, const std::string& words);
  void say(const std::string& lines) { text_ += lines + "\n"; }
  /// After a blank line, unless there are only headings.
  void tabulate(const Rows& rows, std::size_t left_columns = 1, bool has_long_tail = false);
  void tabulate(const std::vector<CensusEntry>& census, const Named<std::string>& speeds = {});
  /// A table with a row for each entry, and two columns on the left. A third is added for any `speeds`.
  void tabulate(Rows rows, const std::vector<CensusEntry>& census, const Named<std::string>& speeds,
                bool has_long_tail);

  void write(std::ostream& out, bool as_json) const;

  static std::string words_for(const Value& value);

 private:
  struct List {
    std::string key;
    std::size_t size = 0;
    std::function<Json(std::size_t)> entry;
  };

  Json json_ = Json::object();
  std::string text_;
  List list_;
};

std::string text_of(const Point& point);
/// The names of the first few.
std::string text_of(const std::vector<Course>& courses);
/// Adds a course and its colour to the last row, and their headings to the first.
void add_course(Rows& rows, const Course& course);
/// With this many decimals.
std::string fixed(double value, int decimals);
/// Columns lined up: the first `left_columns` to the left, and the rest to the right, but for a long tail.
std::string table(const Rows& rows, std::size_t left_columns = 1, bool has_long_tail = false);

}  // namespace hashlife::cli
