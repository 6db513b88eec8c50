#include "viewer/http.hpp"

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <chrono>
#include <mutex>
#include <random>
#include <thread>

#include "hashlife/error.hpp"
#include "platform/process.hpp"

namespace hashlife::cli {
namespace {

namespace http = boost::beast::http;
using Tcp = boost::asio::ip::tcp;
using NetworkError = boost::system::error_code;
using RequestParser = http::request_parser<http::string_body>;

constexpr std::chrono::seconds kPatienceForBodies(600);
constexpr unsigned kMostConnections = 64;
constexpr std::size_t kMostHeaderBytes = 32 << 10;  // room for four coordinates at the depth limit

// Asio's blocking calls never give up on a silent peer, so each connection runs timed ones on a context of
// its own.
struct Peer {
  boost::asio::io_context context{1};
  boost::beast::tcp_stream stream{context};

  // `start` begins one operation, with the handler that it is given.
  template <class Start>
  NetworkError complete(const Start& start, std::chrono::seconds patience = std::chrono::seconds(60)) {
    NetworkError result;
    stream.expires_after(patience);
    start([&](NetworkError error, std::size_t /*bytes*/) { result = error; });
    context.restart();
    context.run();
    return result;
  }

  // Closing with input unread would reset the connection, and the peer could lose our answer.
  void drain() {
    stream.socket().shutdown(Tcp::socket::shutdown_send);
    std::array<char, 1 << 14> ignored{};
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    const auto read = [&](auto done) { stream.async_read_some(boost::asio::buffer(ignored), done); };
    while (std::chrono::steady_clock::now() < end && !complete(read, std::chrono::seconds(1))) {
    }
  }
};

std::string random_token() {
  std::random_device entropy;
  std::string token;
  while (token.size() < 32) token += "0123456789abcdef"[entropy() % 16];
  return token;
}

// Takes the same time wherever the first difference lies.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  unsigned differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= static_cast<unsigned>(text[i] ^ secret[i]);
  return differences == 0;
}

// Any port will do, since a tunnel may have its own.
bool is_loopback_host(std::string_view host) {
  const std::size_t last = host.find_last_not_of("0123456789");
  if (last != std::string_view::npos && host[last] == ':') host = host.substr(0, last);
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

HttpResponse http_refusal(unsigned status, std::string why) {
  return {.status = status, .body = std::move(why)};
}

// False if the peer has gone.
bool send_response(Peer& peer, HttpResponse answer, bool keep_alive) {
  http::response<http::string_body> response(static_cast<http::status>(answer.status), 11);
  response.set(http::field::content_type, answer.type);
  response.set(http::field::cache_control, "no-store");
  response.set("Content-Security-Policy",
               "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
  response.set("X-Content-Type-Options", "nosniff");
  response.set("Referrer-Policy", "same-origin");
  if (!answer.details.empty()) response.set("Hashlife-Details", answer.details);
  if (!answer.state.empty()) response.set("Hashlife-State", answer.state);
  response.body() = std::move(answer.body);
  response.keep_alive(keep_alive);
  response.prepare_payload();
  return !peer.complete([&](auto done) { http::async_write(peer.stream, response, done); },
                        kPatienceForBodies);
}

}  // namespace

struct LoopbackServer::State {
  boost::asio::io_context context;
  Tcp::acceptor acceptor{context};
  std::string prefix = "/" + random_token() + "/";
  std::size_t most_body_bytes = 0;
  std::atomic<unsigned> connections = 0;
  std::mutex body_mutex;  // one body is held at a time, which bounds their memory

  // Judges by the header alone, before any body is read.
  std::optional<HttpResponse> refusal(const RequestParser& parser) const {
    const auto& request = parser.get();
    const std::string host(request[http::field::host]);
    if (!is_loopback_host(host)) return http_refusal(403, "the Host must be 127.0.0.1 or localhost");
    if (request.count(http::field::origin) > 0 && request[http::field::origin] != "http://" + host)
      return http_refusal(403, "requests from other sites are refused");
    if (!starts_with_secret(std::string(request.target()), prefix))
      return http_refusal(403,
                          "the token is wrong or missing: use the whole address that hashlife view printed. "
                          "If it was restarted, open the new address");
    if (parser.chunked()) return http_refusal(411, "a body needs a Content-Length");
    if (parser.content_length().value_or(0) > most_body_bytes)
      return http_refusal(413, "a request may hold at most " + size_text(most_body_bytes));
    return std::nullopt;
  }

  HttpResponse answer(http::request<http::string_body> request, const Handler& handler) const {
    return respond(handler, std::string(request.method_string()),
                   std::string(request.target()).substr(prefix.size()), std::move(request.body()));
  }

  void converse(Peer& peer, const Handler& handler) {
    boost::beast::flat_buffer buffer(2 * kMostHeaderBytes);
    for (bool keep_alive = true; keep_alive;) {
      RequestParser parser;
      parser.header_limit(kMostHeaderBytes);
      parser.body_limit(~std::uint64_t{0});  // `refusal` sets the limit, and can say what it is
      const NetworkError error =
          peer.complete([&](auto done) { http::async_read_header(peer.stream, buffer, parser, done); });
      if (error && !parser.got_some()) return;
      if (auto refused = error ? http_refusal(400, "bad request: " + error.message()) : refusal(parser)) {
        send_response(peer, std::move(*refused), false);
        return peer.drain();
      }
      std::unique_lock body_lock(body_mutex, std::defer_lock);
      if (!parser.is_done()) body_lock.lock();
      while (!parser.is_done()) {
        if (peer.complete([&](auto done) { http::async_read_some(peer.stream, buffer, parser, done); }))
          return;
      }
      keep_alive = parser.keep_alive();
      if (!send_response(peer, answer(parser.release(), handler), keep_alive)) return;
    }
  }

  void accept(const Handler& handler) {
    auto peer = std::make_unique<Peer>();
    // ThreadSanitizer delivers no signal during a blocking accept, but does during this.
    acceptor.wait(Tcp::acceptor::wait_read);
    acceptor.accept(peer->stream.socket());
    if (connections >= kMostConnections) return;
    peer->stream.socket().set_option(Tcp::no_delay(true));
    std::thread([this, &handler, peer = std::move(peer)] {
      try {
        converse(*peer, handler);
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // The peer has gone, so there is no one to tell.
      }
      --connections;
    }).detach();
    ++connections;
  }
};

LoopbackServer::LoopbackServer(unsigned port, std::size_t most_body_bytes)
    : state_(std::make_unique<State>()) {
  state_->most_body_bytes = most_body_bytes;
  try {
    state_->acceptor = Tcp::acceptor(
        state_->context, {boost::asio::ip::address_v4::loopback(), static_cast<unsigned short>(port)},
        platform::kReusesPorts);
  } catch (const boost::system::system_error& error) {
    throw InputError("cannot listen on port " + std::to_string(port) + ": " + error.code().message());
  }
  platform::keep_from_children(
      state_->acceptor.native_handle());  // or a browser that we start keeps the port
}

LoopbackServer::~LoopbackServer() = default;

std::string LoopbackServer::address() const {
  return "http://127.0.0.1:" + std::to_string(state_->acceptor.local_endpoint().port()) + state_->prefix;
}

void LoopbackServer::serve(const Handler& handler) {
  for (;;) {
    try {
      state_->accept(handler);
    } catch (const std::exception&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));  // out of descriptors or threads, for now
    }
  }
}

}  // namespace hashlife::cli
