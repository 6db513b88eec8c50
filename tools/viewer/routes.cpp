#include "viewer/routes.hpp"

#include <ostream>

#include "hashlife/circuitry.hpp"
#include "viewer/answers.hpp"
#include "viewer/page_files.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// For a header, which holds only ASCII.
std::string header_json(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

HttpResponse page_response(const std::string& path) {
  static const std::map<std::string, std::string> kTypes{
      {".html", "text/html"}, {".css", "text/css"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  for (const PageFile& file : page_files()) {
    if (file.name != (path.empty() ? "index.html" : path)) continue;
    return {.type = kTypes.at(std::filesystem::path(file.name).extension().string()) + "; charset=utf-8",
            .body = std::string(file.text)};
  }
  return {.status = 404, .body = "there is no such page"};
}

Pattern part_in_window(const Explorer::Revision& seen, const Query& query) {
  if (!query.has("window")) return seen.pattern;
  const Rect window = query.get("window", parse_window);
  std::optional<Lifted> floating = query.has("lifted") ? seen.lifted_in(window) : std::nullopt;
  if (floating) floating->rest = seen.pattern.cropped({});
  return (floating ? floating->put_down() : seen.pattern.cropped(window)).with_comments({});
}

// What the cells are between the edges of their grid, if that is plain at once and not what they are on it.
Json identity_off_grid(const Pattern& cells, const Identity& on_grid, const Control& control) {
  constexpr int kMostPeriod = 1024;
  constexpr int kMostCells = 5000;
  if (!cells.rule().grid().bounded() || cells.population() > kMostCells) return {};
  const Pattern free = off_its_grid(cells);
  const std::optional<Period> found = find_period(free, kMostPeriod, control);
  if (!found || found->first.generation() != free.generation() || found->kind() == on_grid.kind) return {};
  return json_of(identify(free, {.most = kMostPeriod, .control = control}));
}

// What the cells do as a circuit with its input in place, if they are a small one that works.
Json as_circuit(const Pattern& cells, const Control& control) {
  constexpr int kMostCells = 5000;
  constexpr int kMostGenerations = 4096;
  if (cells.population() > kMostCells) return {};
  try {
    const CircuitReport found = measure_circuit(cells, {.most = kMostGenerations, .control = control});
    return found.fault.empty() && !found.outputs.empty() ? json_of(found) : Json();
  } catch (const InputError&) {
    return {};  // most patterns are not circuits
  }
}

// Collects a written pattern, up to a limit.
class BoundedText : public std::streambuf {
 public:
  BoundedText(std::string& text, std::size_t most, const Control& control)
      : text_(text), most_(most), control_(control) {
    text.reserve(most);  // pages that stay unused cost nothing, and growing would hold two copies
  }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    control_.check();
    if (text_.size() + count > most_) {
      throw InputError(
          "that is over " + size_text(most_) +
          ", the most that the viewer sends: try Macrocell, a smaller selection or hashlife run -o");
    }
    text_.append(bytes, count);
    return count;
  }

  std::string& text_;
  std::size_t most_;
  const Control& control_;
};

}  // namespace

ViewLimits ViewLimits::under(std::size_t memory_cap) {
  const std::size_t transfer = std::clamp<std::size_t>(memory_cap / 16 / kMebibyte, 6, 256) * kMebibyte;
  return {transfer, std::min(transfer / 2, 16 * kMebibyte)};
}

// A frame is held both as pixels and packed, which can be half as large again.
std::size_t ViewLimits::total() const { return 2 * transfer + frame * 5 / 2 + 4 * kMebibyte; }

HttpResponse json_response(const Json& value) { return {.type = "application/json", .body = dumped(value)}; }

Claim claim_of(const Query& query) {
  const std::optional<BigInt> revision = query.count("revision");
  return {revision ? std::optional<std::uint64_t>(revision->int64()) : std::nullopt,
          query.text("gesture").substr(0, 64)};
}

HttpResponse Routes::answer(const HttpRequest& request) {
  try {
    if (request.method == "GET") return get(request);
    if (request.method == "POST") return post(request);
    return {.status = 405, .body = "the method must be GET or POST"};
  } catch (const Busy& error) {
    return {.status = 409, .body = error.what()};
  } catch (const Cancelled& error) {
    return {.status = 410, .body = error.what()};
  } catch (const Stale& error) {
    return {.status = 412, .body = error.what()};
  }
}

HttpResponse Routes::get(const HttpRequest& request) {
  if (request.path == "status") return json_response(json_of_status(explorer_.status()));
  if (request.path == "history") return json_response(json_of_history(explorer_.history()));
  if (request.path == "frame") return frame(request.query);
  if (request.path != "about") return page_response(request.path);
  Json about = json_of_line(*explorer_.shown()->line);
  about.update({{"most_bytes", limits_.transfer}, {"most_pixels", limits_.frame}});
  return json_response(about);
}

HttpResponse Routes::post(const HttpRequest& request) {
  const std::string& path = request.path;
  const Query& query = request.query;
  if (path == "write") return write(query);
  if (path == "identify") return identify(query);
  if (path == "period") return period(query);
  if (path == "extent") return extent(query);
  if (path == "learn") return learn(request);
  if (path == "members") return members(request);
  if (path == "clip") return clip(request);
  Json more = Json::object();
  if (path == "go" && query.has("by")) {
    explorer_.go_by(claim_of(query), query.get("by", parse_integer), query.has("continues"));
  } else if (path == "go") {
    explorer_.go_to(claim_of(query), query.get("generation", parse_count));
  } else if (path == "when") {
    more = watch(query);
  } else if (path == "open" || path == "new") {
    open(request);
  } else if (path == "undo" || path == "redo") {
    more =
        selection_shown(explorer_.retrace(claim_of(query), path == "undo" ? Journal::kUndo : Journal::kRedo));
  } else if (path == "saved") {
    explorer_.note_saved(query.get("line", parse_count).int64(), query.get("generation", parse_count));
  } else if (path == "cancel") {
    explorer_.cancel(claim_of(query).gesture);
  } else if (const std::optional<Json> edited = edit(request)) {
    more = *edited;
  } else {
    return {.status = 404, .body = "there is no such action"};
  }
  more.update(json_of_status(explorer_.status()));
  return json_response(more);
}

HttpResponse Routes::frame(const Query& query) {
  const Parser<unsigned> side = from(1, Viewport::kMostSide);
  const Viewport view{query.get("corner", parse_point), query.get("width", side), query.get("height", side),
                      parsed("shrink", query.text("shrink", "0"), from(0, 8192))};
  if (std::size_t{view.width} * view.height > limits_.frame)
    throw InputError("a frame may have at most " + with_commas(limits_.frame) + " pixels");
  const std::lock_guard lock(frame_mutex_);
  const std::shared_ptr<const Explorer::Shown> shown = explorer_.shown();
  return {.type = "application/octet-stream",
          .body = shown->scene.render(view).packed(),
          .details = header_json(json_of(view.aligned().area())),
          .state = query.has("revision") ? header_json(json_of_shown(*shown)) : ""};
}

HttpResponse Routes::write(const Query& query) {
  const std::size_t choice = parsed("format", query.text("format", "rle"), one_of({"rle", "mc", "auto"}));
  HttpResponse response;
  explorer_.ask_aside(
      "Writing", claim_of(query), [&](const Explorer::Revision& seen, const Control& control) {
        const Pattern part = part_in_window(seen, query);
        const bool is_rle = choice == 0 || (choice == 2 && handy_format(part) == Format::kRle);
        response.body.clear();
        BoundedText text(response.body, limits_.transfer, control);
        std::ostream out(&text);
        out.exceptions(std::ios::badbit);
        response.details =
            header_json(part.write(out, {.format = is_rle ? Format::kRle : Format::kMacrocell}));
        response.state = header_json(Json{{"revision", seen.number},
                                          {"line", seen.line->number},
                                          {"name", seen.line->opened->name},
                                          {"stem", stem_of(seen.line->opened->name)},
                                          {"population", part.population()},
                                          {"extent", json_of(part.extent())},
                                          {"generation", seen.pattern.generation()},
                                          {"format", is_rle ? "rle" : "mc"}});
      });
  return response;
}

HttpResponse Routes::identify(const Query& query) {
  const std::optional<BigInt> most = query.count("max");
  Json answer = Json{{"max", most.value_or(kDefaultMostPeriod)}};
  explorer_.ask("Identifying", claim_of(query), [&](const Explorer::Revision& seen, const Control& control) {
    const Pattern part = part_in_window(seen, query);
    const Identity found = hashlife::identify(part, {.most = most, .control = control});
    answer.update({{"revision", seen.number},
                   {"generation", seen.pattern.generation()},
                   {"identity", json_of(found)},
                   {"off_grid", identity_off_grid(part, found, control)},
                   {"circuit", query.has("window") ? as_circuit(part, control) : Json()}});
  });
  return json_response(answer);
}

// On the open plane, where a ship has the speed that it has between a grid's edges.
HttpResponse Routes::period(const Query& query) {
  Json answer;
  explorer_.ask("Identifying", claim_of(query), [&](const Explorer::Revision& seen, const Control& control) {
    const Pattern part = off_its_grid(part_in_window(seen, query));
    answer = Json{{"revision", seen.number}};
    if (const std::optional<Period> found =
            find_period(part, query.count("max").value_or(kDefaultMostPeriod), control))
      answer.update(json_of(PeriodFacts{*found}));
  });
  return json_response(answer);
}

HttpResponse Routes::extent(const Query& query) {
  Json answer;
  explorer_.ask_aside("Measuring", claim_of(query), [&](const Explorer::Revision& seen, const Control&) {
    answer = Json{{"revision", seen.number}, {"extent", json_of(part_in_window(seen, query).extent())}};
  });
  return json_response(answer);
}

Json Routes::watch(const Query& query) {
  using enum Condition::Kind;
  const Condition condition{
      std::array{kTouches, kChanges, kLeaves}[parsed("condition", query.text("condition", "touches"),
                                                     one_of({"touches", "changes", "leaves"}))],
      query.get("window", parse_window)};
  BigInt most;
  explorer_.ask("Watching", claim_of(query), [&](const Explorer::Revision& seen, const Control&) {
    most = query.count("max").value_or(condition.default_most(seen.pattern));
  });
  const auto [found, held_for] = explorer_.watch(claim_of(query), condition, most);
  return Json{{"found", found}, {"max", held_for.value_or(most)}, {"holds", held_for.has_value()}};
}

}  // namespace hashlife::cli
