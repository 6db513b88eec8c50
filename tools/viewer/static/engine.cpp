// The routes, for worker.js to call. Each call has a thread of its own, as in the server: see
// platform/web/turns.cpp.

#include <emscripten/emscripten.h>

#include <sstream>

#include "hashlife/machine.hpp"
#include "viewer/routes.hpp"

// clang-format off
EM_JS(void, hashlife_reply, (int id, unsigned status, const char* body, std::size_t size, const char* details, const char* state), {
  Module.reply(id, status, HEAPU8.slice(body >>> 0, (body >>> 0) + size), UTF8ToString(details >>> 0), UTF8ToString(state >>> 0));
});
// clang-format on

namespace hashlife::cli {

const std::string_view kAdviceOnMemory = "a browser gives no more, so run it with the program hashlife";

namespace {

class Site {
 public:
  explicit Site(std::size_t cap)
      : limits_(ViewLimits::under(cap)),
        explorer_("untitled", {Universe({.memory = cap - limits_.total(), .device = "cpu"}).from_cells({})},
                  std::nullopt),
        routes_(explorer_, limits_, {}) {}

  HttpResponse answer(const HttpRequest& request) {
    if (request.path == "keep") return keep();
    if (request.path == "digest") return {.body = explorer_.shown()->pattern.digest()};
    return routes_.answer(request);
  }

 private:
  // The pattern as it was opened or last edited. Macrocell holds all of it, its rule's file too.
  HttpResponse keep() {
    std::ostringstream text;
    explorer_.run_aside("Keeping", [&](const Universe& /*universe*/) {
      text.str("");
      explorer_.shown()->line->start.write(text, {.format = Format::kMacrocell});
    });
    if (!text) throw MemoryError("out of memory");
    return {.body = std::move(text).str()};
  }

  ViewLimits limits_;
  Explorer explorer_;
  Routes routes_;
};

HttpResponse answer_for_site(const HttpRequest& request) {
  constexpr std::size_t kLeastCap = std::size_t{26} << 20;
  static std::optional<Site> site;
  if (site) return site->answer(request);
  // The first request only says how much memory to take.
  const std::size_t cap =
      request.query.has("memory") ? request.query.get("memory", parse_size) : default_memory();
  site.emplace(std::clamp(cap, kLeastCap, default_memory()));
  return {};
}

}  // namespace

extern "C" void hashlife_answer(int id, const char* method, const char* target, const char* body,
                                std::size_t size) {
  HttpResponse response;
  try {
    response = respond(answer_for_site, method, target, {body, size});
  } catch (const std::bad_alloc&) {
    response = {.status = 500, .body = "out of memory"};
  }
  hashlife_reply(id, response.status, response.body.data(), response.body.size(), response.details.c_str(),
                 response.state.c_str());
}

}  // namespace hashlife::cli
