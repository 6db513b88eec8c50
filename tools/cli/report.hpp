#pragma once

#include <nlohmann/json.hpp>

#include "hashlife/error.hpp"
#include "hashlife/pattern.hpp"

namespace hashlife {

/// In JSON, counts and coordinates are decimal strings, since they outgrow doubles.
inline void to_json(nlohmann::ordered_json& json, const BigInt& value) { json = value.to_string(); }
inline void to_json(nlohmann::ordered_json& json, const Point& point) {
  json = {{"x", point.x}, {"y", point.y}};
}
inline void to_json(nlohmann::ordered_json& json, const Rect& box) {
  json = {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}};
}

}  // namespace hashlife

namespace hashlife::cli {

using Json = nlohmann::ordered_json;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
/// On one line. Comments and file names need not be UTF-8; bytes that are not become replacement characters.
inline std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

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

  std::string text(bool as_json) const { return as_json ? dumped(json_) + "\n" : text_; }

 private:
  Json json_ = Json::object();
  std::string text_;
};

std::string text_of(const Point& point);
std::string text_of(const Rect& box);
/// With this many decimals.
std::string fixed(double value, int decimals);
/// Columns lined up: the first `left_columns` to the left, the rest to the right.
std::string table(const std::vector<std::vector<std::string>>& rows, std::size_t left_columns = 1);

}  // namespace hashlife::cli
