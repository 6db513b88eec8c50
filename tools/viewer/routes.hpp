#pragma once

#include "viewer/explorer.hpp"
#include "viewer/http.hpp"

namespace hashlife::cli {

/// What the server may hold outside the universe's tables, in bytes.
struct ViewLimits {
  std::size_t transfer;  ///< a pattern on its way in or out
  std::size_t frame;     ///< a byte to a pixel

  static ViewLimits under(std::size_t memory_cap);
  /// All that can be held at once, with the server's own threads and buffers.
  std::size_t total() const;
};

/// Answers the page's requests. `page/server.js` is the other end.
class Routes {
 public:
  Routes(Explorer& explorer, ViewLimits limits, std::vector<std::filesystem::path> rule_folders)
      : explorer_(explorer), limits_(limits), rule_folders_(std::move(rule_folders)) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  HttpResponse get(const HttpRequest& request);
  HttpResponse post(const HttpRequest& request);
  HttpResponse frame(const Arguments& query);
  HttpResponse write(const Arguments& query);
  HttpResponse identify(const Arguments& query);

  Explorer& explorer_;
  const ViewLimits limits_;
  const std::vector<std::filesystem::path> rule_folders_;
  std::mutex frame_mutex_;  // one frame is drawn at a time, which bounds their memory
};

}  // namespace hashlife::cli
