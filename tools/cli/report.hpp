#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hashlife/pattern.hpp"

namespace hashlife::cli {

/// A JSON value. Counts and coordinates are decimal strings, since they outgrow doubles.
struct Json {
  enum class Kind : std::uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

  Json() = default;
  Json(std::string value) : kind(Kind::kString), text(std::move(value)) {}
  Json(const BigInt& value) : Json(value.to_string()) {}
  static Json boolean(bool value);
  static Json real(double value);
  static Json array();
  static Json object();

  Json& set(std::string name, Json value);
  Json& push(Json value) { return set("", std::move(value)); }
  std::string dump() const;

  Kind kind = Kind::kNull;
  double number = 0;
  std::string text;
  std::string key;  ///< its name in the object that holds it
  std::vector<Json> items;
};

/// A string member of the JSON object in `text`; empty if there is none.
std::string json_member(const std::string& text, const std::string& name);

/// A command's result, both for people and as one JSON object.
class Report {
 public:
  void add(const std::string& key, const BigInt& count) { add(key, count, with_commas(count)); }
  void add(const std::string& key, const std::string& text) { add(key, text, text); }
  /// An empty `for_people` keeps the value to the JSON.
  void add(const std::string& key, Json value, const std::string& for_people);
  /// Lines for people alone.
  void say(const std::string& lines) { text_ += lines + "\n"; }
  /// Generation, population, rule, bounds and digest.
  void describe(const Pattern& pattern);

  std::string text(bool as_json) const { return as_json ? json_.dump() + "\n" : text_; }

 private:
  Json json_ = Json::object();
  std::string text_;
};

Json json_of(const Point& point);
Json json_of(const std::optional<Rect>& box);
std::string text_of(const Point& point);
std::string text_of(const Rect& box);
/// With this many decimals.
std::string fixed(double value, int decimals);
/// Users' text with its control characters made harmless to a terminal.
std::string printable(std::string text);
/// Columns lined up: the first `left_columns` to the left, the rest to the right.
std::string table(const std::vector<std::vector<std::string>>& rows, std::size_t left_columns = 1);

}  // namespace hashlife::cli
