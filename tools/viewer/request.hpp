#pragma once

#include <map>
#include "cli/values.hpp"

namespace hashlife::cli {

struct Query {
  std::multimap<std::string, std::string> given;

  bool has(const std::string& name) const { return given.contains(name); }
  std::string text(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? std::prev(given.upper_bound(name))->second : otherwise;
  }
  /// Throws `InputError` if it is missing or bad.
  template <class Parse = std::identity>
  auto get(const std::string& name, const Parse& parse = {}) const {
    if (!has(name)) throw InputError("the request needs " + name);
    return parsed(name, text(name), parse);
  }
  std::optional<BigInt> count(const std::string& name) const {
    return has(name) ? std::optional(get(name, parse_count)) : std::nullopt;
  }
};

struct HttpRequest {
  std::string method;
  std::string path;  ///< what follows the token and its slash
  Query query;
  std::string body;
};

struct HttpResponse {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::string details;  ///< JSON about a body that is not JSON itself, sent as the header `Hashlife-Details`
  std::string state;    ///< JSON that says which revision such a body is of, sent as `Hashlife-State`
};

using Handler = std::function<HttpResponse(const HttpRequest&)>;

/// The handler's answer to a path with its query, or the error that it threw.
HttpResponse respond(const Handler& handler, std::string method, std::string_view target, std::string body);

}  // namespace hashlife::cli
