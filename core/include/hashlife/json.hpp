// Results as JSON. This header alone needs nlohmann's.
#pragma once

#include <nlohmann/json.hpp>

#include "hashlife/record.hpp"

namespace hashlife {

using Json = nlohmann::ordered_json;

/// Counts and coordinates become decimal strings, since they outgrow doubles.
Json json_of(const Value& value);

inline Json json_of(const Json& json) { return json; }

template <class T>
Json json_of(const T& thing) {
  return json_of(value_of(thing));
}

/// On one line. Comments and file names need not be UTF-8; bytes that are not become replacement characters.
inline std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void to_json(Json& json, const BigInt& value) { json = value.to_string(); }

}  // namespace hashlife
