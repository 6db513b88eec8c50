#include "search/row_text.hpp"

#include <boost/algorithm/string/join.hpp>

#include "hashlife/json.hpp"

namespace hashlife {
namespace {

std::string csv_field(const std::string& text) {
  if (text.find_first_of(",\"") == std::string::npos) return text + ",";
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + "\",";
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

}  // namespace

void put(BatchRow& row, const Description::Field& column, const Value& value) {
  const std::string text =
      value.visit([](const auto&) { return std::string(); }, [](const std::string& own) { return own; },
                  [](const BigInt& number) { return number.to_string(); },
                  [](const std::vector<CensusEntry>& census) { return census_text(census); });
  if (text.empty()) return;
  if (column.name() != "census") return void(row.values.emplace_back(column.name(), text));
  row.census = parse_census(text);
}

std::string BatchRow::text(const Description::Field& field) const {
  if (field.name() == "census") return census_text(census);
  const auto found = std::ranges::find(values, field.name(), &std::pair<std::string, std::string>::first);
  return found == values.end() ? "" : found->second;
}

Value BatchRow::value(const Description::Field& field) const {
  const std::string own = text(field);
  if (field.type.starts_with("Counter")) return parse_census(own);
  return own.empty() ? Value() : field.type.starts_with("int") ? Value(parse_integer(own)) : Value(own);
}

std::string RowFormat::header() const {
  std::string text = "item,";
  for (const Description::Field& column : columns_) text += column.name() + ",";
  return csv_ ? text + "notes,error,key\n" : "";
}

std::string RowFormat::line(const BatchRow& row, const std::string& key) const {
  if (csv_) {
    std::string text = csv_text(row.item);
    for (const Description::Field& column : columns_) text += csv_field(row.text(column));
    return text + csv_text(boost::join(row.notes, "; ")) + csv_text(row.error) + key + "\n";
  }
  Json object{{"item", row.item}};
  for (std::size_t i = 0; i < columns_.size() && row.error.empty(); ++i) {
    const Description::Field& column = columns_[i];
    object[column.name()] = json_of(column.name() == "census" ? Value(row.census) : row.value(column));
  }
  if (!row.notes.empty()) object["notes"] = row.notes;
  if (!row.error.empty()) object["error"] = row.error;
  object["key"] = key;
  return dumped(object) + "\n";
}

RowFormat::Parsed RowFormat::parse_csv(const std::string& line) const {
  const std::vector<std::string> fields = csv_fields(line);
  const std::size_t size = fields.size();
  if (size != columns_.size() + 4) throw InputError("no row");
  Parsed parsed{fields[size - 1], {.item = fields[0], .error = fields[size - 2]}};
  for (std::size_t i = 0; i < columns_.size(); ++i) put(parsed.row, columns_[i], fields[i + 1]);
  if (!fields[size - 3].empty()) parsed.row.notes = {fields[size - 3]};
  return parsed;
}

RowFormat::Parsed RowFormat::parse_json(const std::string& line) const {
  Json object = Json::parse(line);
  Parsed parsed{object.at("key"), {.item = object.at("item"), .error = object.value("error", "")}};
  for (const Description::Field& column : columns_) {
    const Json& value = object[column.name()];
    std::string text = value.is_string() ? value.get<std::string>() : "";
    for (auto entry = value.begin(); value.is_object() && entry != value.end(); ++entry)
      text += (text.empty() ? "" : " ") + entry.key() + ":" + entry.value().get<std::string>();
    put(parsed.row, column, text);
  }
  parsed.row.notes = object.value("notes", std::vector<std::string>());
  return parsed;
}

std::optional<RowFormat::Parsed> RowFormat::parse(std::string line) const {
  if (line.ends_with('\r')) line.pop_back();
  try {
    return csv_ ? parse_csv(line) : parse_json(line);
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace hashlife
