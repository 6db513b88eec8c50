#pragma once

#include "viewer/request.hpp"

namespace hashlife::cli {

/// A web server for one user on this machine. It listens on 127.0.0.1, and passes on only those requests that
/// carry its random token, name a loopback host and come from its own page.
class LoopbackServer {
 public:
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
