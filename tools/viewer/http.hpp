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

/// A web server for one user on this machine. It listens on 127.0.0.1, and passes on only those requests that
/// carry its random token, name a loopback host and come from its own page.
class LoopbackServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// Port 0 is any free one. Throws `InputError` if the port cannot be had.
  LoopbackServer(unsigned port, std::size_t most_body_bytes);
  ~LoopbackServer();
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;

  /// `http://127.0.0.1:PORT/TOKEN/`
  std::string address() const;
  /// Each connection has a thread, so `handler` may take as long as it needs.
  [[noreturn]] void serve(const Handler& handler);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hashlife::cli
