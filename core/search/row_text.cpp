#include "search/row_text.hpp"

#include <boost/algorithm/string/join.hpp>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

using RowJson = nlohmann::ordered_json;

std::string csv_field(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + "\"";
}

// A spreadsheet would take some text for a formula.
std::string csv_text(const std::string& text) {
  return csv_field((text.find_first_of("=+-@\t") == 0 ? "'" : "") + printable(text));
}

std::vector<std::string> csv_fields(const std::string& line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') quoted = !quoted;
    if (line[i] == ',' && !quoted) {
      fields.emplace_back();
    } else if (line[i] != '"' || (quoted && i > 0 && line[i - 1] == '"')) {
      fields.back() += line[i];
    }
  }
  return fields;
}

// `xs4_33:8 xq4_153:1` as an object.
RowJson counts_in(const std::string& text) {
  RowJson counts = RowJson::object();
  for (const std::string_view entry : words(text))
    counts[std::string(entry.substr(0, entry.find(':')))] = entry.substr(entry.find(':') + 1);
  return counts;
}

const std::string* value_in(const BatchRow& row, const std::string& column) {
  const auto found = std::ranges::find(row.values, column, &std::pair<std::string, std::string>::first);
  return found == row.values.end() ? nullptr : &found->second;
}

}  // namespace

RowFormat::RowFormat(const BatchJob& job, bool csv)
    : columns_(job.columns()), has_census_(job.has_census()), csv_(csv) {}

std::string RowFormat::header() const {
  return csv_ ? "item," + boost::join(columns_, ",") + (has_census_ ? ",census" : "") + ",notes,error,key\n"
              : "";
}

std::string RowFormat::line(const BatchRow& row, const std::string& key) const {
  return (csv_ ? csv_line(row, key) : json_line(row, key)) + "\n";
}

std::string RowFormat::csv_line(const BatchRow& row, const std::string& key) const {
  std::string text = csv_text(row.item) + ",";
  for (const std::string& column : columns_) {
    const std::string* value = value_in(row, column);
    text += (value != nullptr ? csv_field(*value) : "") + ",";
  }
  std::string census;
  for (const CensusEntry& entry : row.census)
    census += (census.empty() ? "" : " ") + entry.apgcode + ":" + entry.count.to_string();
  return text + (has_census_ ? census + "," : "") + csv_text(boost::join(row.notes, "; ")) + "," +
         csv_text(row.error) + "," + key;
}

std::string RowFormat::json_line(const BatchRow& row, const std::string& key) const {
  RowJson object;
  object["item"] = row.item;
  if (row.error.empty()) {
    for (const std::string& column : columns_) {
      const std::string* value = value_in(row, column);
      object[column] = value != nullptr ? RowJson(*value) : RowJson();
      if (column == "output") object[column] = counts_in(value != nullptr ? *value : "");
    }
    if (has_census_) object["census"] = RowJson::object();
    for (const CensusEntry& entry : row.census) object["census"][entry.apgcode] = entry.count.to_string();
    if (!row.notes.empty()) object["notes"] = row.notes;
  } else {
    object["error"] = row.error;
  }
  object["key"] = key;
  return object.dump(-1, ' ', false, RowJson::error_handler_t::replace);  // names need not be UTF-8
}

RowFormat::Parsed RowFormat::parse_csv(const std::string& line) const {
  const std::vector<std::string> fields = csv_fields(line);
  const std::size_t size = fields.size();
  if (size != columns_.size() + (has_census_ ? 5 : 4)) return {};
  Parsed parsed{fields[size - 1], {.item = fields[0], .error = fields[size - 2]}};
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    if (!fields[i + 1].empty()) parsed.row.values.emplace_back(columns_[i], fields[i + 1]);
  }
  for (const std::string_view entry : words(has_census_ ? std::string_view(fields[size - 4]) : "")) {
    const std::size_t colon = entry.find(':');
    parsed.row.census.push_back(
        {std::string(entry.substr(0, colon)), "", parse_count(entry.substr(colon + 1))});
  }
  if (!fields[size - 3].empty()) parsed.row.notes = {fields[size - 3]};
  return parsed;
}

RowFormat::Parsed RowFormat::parse_json(const std::string& line) const {
  RowJson object = RowJson::parse(line);
  Parsed parsed{object.at("key"), {.item = object.at("item"), .error = object.value("error", "")}};
  for (const std::string& column : columns_) {
    if (!object[column].is_null()) parsed.row.values.emplace_back(column, object[column]);
  }
  for (const auto& entry : object["census"].items())
    parsed.row.census.push_back({entry.key(), "", parse_count(entry.value().get<std::string>())});
  parsed.row.notes = object.value("notes", std::vector<std::string>());
  return parsed;
}

std::optional<RowFormat::Parsed> RowFormat::parse(std::string line) const {
  if (line.ends_with('\r')) line.pop_back();
  try {
    Parsed parsed = csv_ ? parse_csv(line) : parse_json(line);
    if (split(parsed.key, '-').size() == 4) return parsed;
  } catch (const RowJson::exception&) {  // NOLINT(bugprone-empty-catch): it is no row
  } catch (const InputError&) {          // NOLINT(bugprone-empty-catch)
  }
  return std::nullopt;
}

}  // namespace hashlife
