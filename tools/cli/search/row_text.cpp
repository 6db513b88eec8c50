#include "cli/search/row_text.hpp"

#include "cli/command.hpp"
#include "cli/report.hpp"

namespace hashlife::cli {
namespace {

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

const std::string* value_in(const BatchRow& row, const std::string& column) {
  const auto found = std::ranges::find(row.values, column, &std::pair<std::string, std::string>::first);
  return found == row.values.end() ? nullptr : &found->second;
}

}  // namespace

RowText::RowText(const BatchJob& job, bool csv)
    : columns_(job.columns()), has_census_(job.task == BatchJob::Task::kSettle), csv_(csv) {}

std::string RowText::header() const {
  if (!csv_) return "";
  std::string text = "item,";
  for (const std::string& column : columns_) text += column + ",";
  return text + (has_census_ ? "census," : "") + "notes,error,key\n";
}

std::string RowText::line(const BatchRow& row, const std::string& key) const {
  return (csv_ ? csv_line(row, key) : json_line(row, key)) + "\n";
}

std::string RowText::csv_line(const BatchRow& row, const std::string& key) const {
  std::string text = csv_text(row.item) + ",";
  for (const std::string& column : columns_) {
    const std::string* value = value_in(row, column);
    text += (value != nullptr ? csv_field(*value) : "") + ",";
  }
  std::string census;
  for (const CensusEntry& entry : row.census)
    census += (census.empty() ? "" : " ") + entry.apgcode + ":" + entry.count.to_string();
  std::string notes;
  for (const std::string& note : row.notes) notes += (notes.empty() ? "" : "; ") + note;
  return text + (has_census_ ? census + "," : "") + csv_text(notes) + "," + csv_text(row.error) + "," + key;
}

std::string RowText::json_line(const BatchRow& row, const std::string& key) const {
  Json object = Json::object().set("item", row.item);
  if (!row.error.empty()) return object.set("error", row.error).set("key", key).dump();
  for (const std::string& column : columns_) {
    const std::string* value = value_in(row, column);
    object.set(column, value != nullptr ? Json(*value) : Json());
  }
  Json census = Json::object();
  for (const CensusEntry& entry : row.census) census.set(entry.apgcode, entry.count);
  if (has_census_) object.set("census", census);
  Json notes = Json::array();
  for (const std::string& note : row.notes) notes.push(note);
  if (!row.notes.empty()) object.set("notes", notes);
  return object.set("key", key).dump();
}

std::optional<RowText::Parsed> RowText::parse(const std::string& line) const {
  // Within a JSON string every quote is escaped, so these can only be members.
  const std::string before_key = csv_ ? "," : R"(,"key":")";
  const std::string after_key = csv_ ? "" : "\"}";
  const std::size_t at = line.rfind(before_key);
  if (at == std::string::npos || at == 0 || !line.ends_with(after_key)) return std::nullopt;
  std::string key = line.substr(at + before_key.size());
  key.resize(key.size() - std::min(key.size(), after_key.size()));
  if (parts_of(key, "-").size() != 4) return std::nullopt;
  return Parsed{key, csv_ ? line[at - 1] != ',' : line.find(R"(","error":")") != std::string::npos};
}

}  // namespace hashlife::cli
