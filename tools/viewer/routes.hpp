#pragma once

#include "cli/report.hpp"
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

/// Answers the page's requests. `page/server.js` is the other end, and docs/viewer.md lists them. Those that
/// bring cells in or edit them are in `edit_routes.cpp`.
class Routes {
 public:
  Routes(Explorer& explorer, ViewLimits limits, std::vector<std::filesystem::path> rule_folders)
      : explorer_(explorer), limits_(limits), rule_folders_(std::move(rule_folders)) {}

  HttpResponse answer(const HttpRequest& request);

 private:
  HttpResponse get(const HttpRequest& request);
  HttpResponse post(const HttpRequest& request);
  HttpResponse frame(const Query& query);
  HttpResponse write(const Query& query);
  HttpResponse identify(const Query& query);
  HttpResponse period(const Query& query);
  HttpResponse extent(const Query& query);
  /// These two give what they add to the status; `edit` gives none if the path is not that of an edit.
  Json watch(const Query& query);
  std::optional<Json> edit(const HttpRequest& request);
  void open(const HttpRequest& request);
  HttpResponse learn(const HttpRequest& request);
  HttpResponse members(const HttpRequest& request);
  HttpResponse clip(const HttpRequest& request);

  /// If it `is_paste`, cells that name no rule take that of the pattern.
  Loaded read(const HttpRequest& request, const Universe& universe, bool is_paste);
  Json selection_shown(const std::optional<Rect>& selection);
  std::vector<Rule> known_rules();
  Rule rule_named(const std::string& text);

  Explorer& explorer_;
  const ViewLimits limits_;
  const std::vector<std::filesystem::path> rule_folders_;
  std::mutex frame_mutex_;  // one frame is drawn at a time, which bounds their memory
  std::mutex rules_mutex_;
  std::vector<Rule> learnt_rules_;  // from files that the page sent, the latest first
};

HttpResponse json_response(const Json& value);
Claim claim_of(const Query& query);

}  // namespace hashlife::cli
