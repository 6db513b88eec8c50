#include <nlohmann/json.hpp>

#include "cli/report.hpp"

namespace hashlife::cli {
namespace {

using Document = nlohmann::ordered_json;

Json of_kind(Json::Kind kind, double number = 0) {
  Json value;
  value.kind = kind;
  value.number = number;
  return value;
}

Document document_of(const Json& value) {
  switch (value.kind) {
    case Json::Kind::kNull: return nullptr;
    case Json::Kind::kBoolean: return value.number != 0;
    case Json::Kind::kNumber: return value.number;
    case Json::Kind::kString: return value.text;
    default: break;
  }
  Document items = value.kind == Json::Kind::kArray ? Document::array() : Document::object();
  for (const Json& item : value.items) {
    (items.is_array() ? items.emplace_back() : items[item.key]) = document_of(item);
  }
  return items;
}

}  // namespace

Json Json::boolean(bool value) { return of_kind(Kind::kBoolean, value ? 1 : 0); }
Json Json::real(double value) { return of_kind(Kind::kNumber, value); }
Json Json::array() { return of_kind(Kind::kArray); }
Json Json::object() { return of_kind(Kind::kObject); }

Json& Json::set(std::string name, Json value) {
  value.key = std::move(name);
  items.push_back(std::move(value));
  return *this;
}

// Comments and file names need not be UTF-8; bytes that are not become replacement characters.
std::string Json::dump() const {
  return document_of(*this).dump(-1, ' ', false, Document::error_handler_t::replace);
}

std::string json_member(const std::string& text, const std::string& name) {
  const Document document = Document::parse(text, nullptr, false);
  return document.is_object() ? document.value(name, "") : "";
}

}  // namespace hashlife::cli
