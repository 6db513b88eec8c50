#include "viewer/routes.hpp"

#include <map>
#include <ostream>

#include "cli/moves.hpp"
#include "hashlife/period.hpp"
#include "viewer/page_files.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

HttpResponse json_response(const Json& value) { return {.type = "application/json", .body = dumped(value)}; }

Json json_of_job(const Explorer::Job& job) {
  const std::chrono::duration<double> elapsed = Explorer::Clock::now() - job.started;
  return Json{{"title", job.title},
              {"seconds", elapsed.count()},
              {"from", job.from},
              {"reached", job.reached},
              {"to", job.to}};
}

// Two states take the colours of the page's theme.
Json json_of_palette(const Rule& rule) {
  if (!rule.many_states()) return {};
  Json list = Json::array();
  for (const Colour colour : palette_for(rule)) {
    list.push_back("rgb(" + std::to_string(colour.red) + " " + std::to_string(colour.green) + " " +
                   std::to_string(colour.blue) + ")");
  }
  return list;
}

HttpResponse status_response(const Explorer::Status& status) {
  const Sample& sample = status.shown->sample;
  return json_response(Json{{"serial", static_cast<double>(status.serial)},
                            {"opened", status.shown->opened->number},
                            {"generation", sample.generation},
                            {"population", sample.population},
                            {"bounds", or_null(sample.bounds)},
                            {"extent", or_null(status.shown->extent)},
                            {"job", status.job ? json_of_job(*status.job) : Json()},
                            {"failure", status.failure}});
}

HttpResponse about_response(const Explorer::Opened& opened, const ViewLimits& limits) {
  const Pattern& pattern = opened.loaded.pattern;
  const Grid& grid = pattern.rule().grid();
  return json_response(Json{{"opened", opened.number},
                            {"name", opened.name},
                            {"rule", pattern.rule().name()},
                            {"grid", Rect{grid.left(), grid.top(), grid.width, grid.height}},
                            {"start", pattern.generation()},
                            {"palette", json_of_palette(pattern.rule())},
                            {"comments", pattern.comments()},
                            {"notes", opened.loaded.notes},
                            {"most_bytes", static_cast<double>(limits.transfer)},
                            {"most_pixels", static_cast<double>(limits.frame)}});
}

HttpResponse history_response(const std::vector<Sample>& samples) {
  Json list = Json::array();
  for (const Sample& sample : samples)
    list.push_back(Json{{"generation", sample.generation}, {"population", sample.population}});
  return json_response(list);
}

HttpResponse page_response(const std::string& path) {
  static const std::map<std::string, std::string> kTypes{
      {".html", "text/html"}, {".css", "text/css"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  for (const PageFile& file : page_files()) {
    if (file.name != (path.empty() ? "index.html" : path)) continue;
    return {.type = kTypes.at(std::filesystem::path(file.name).extension()) + "; charset=utf-8",
            .body = std::string(file.text)};
  }
  return {.status = 404, .body = "there is no such page"};
}

template <class Value>
Value required_in_query(const std::optional<Value>& value, const std::string& name) {
  if (!value) throw InputError("the request needs " + name);
  return *value;
}

Pattern part_in_window(const Pattern& pattern, const Arguments& query) {
  if (!query.has("window")) return pattern;
  return pattern.cropped(rect_of("window", query.text("window"))).with_comments({});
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

HttpResponse Routes::answer(const HttpRequest& request) {
  try {
    if (request.method == "GET") return get(request);
    if (request.method == "POST") return post(request);
    return {.status = 405, .body = "the method must be GET or POST"};
  } catch (const Busy& error) {
    return {.status = 409, .body = error.what()};
  } catch (const Cancelled& error) {
    return {.status = 410, .body = error.what()};
  }
}

HttpResponse Routes::get(const HttpRequest& request) {
  if (request.path == "status") return status_response(explorer_.status());
  if (request.path == "about") return about_response(*explorer_.status().shown->opened, limits_);
  if (request.path == "history") return history_response(explorer_.history());
  if (request.path == "frame") return frame(request.query);
  return page_response(request.path);
}

HttpResponse Routes::post(const HttpRequest& request) {
  if (request.path == "write") return write(request.query);
  if (request.path == "identify") return identify(request.query);
  if (request.path == "go") {
    explorer_.go_to(required_in_query(request.query.count("generation"), "generation"));
  } else if (request.path == "open") {
    // What was copied from the pattern can be pasted back, wherever its rule came from.
    const ReadOptions options{.rule_folders = rule_folders_,
                              .known_rules = {explorer_.status().shown->pattern.rule()}};
    explorer_.open(request.query.text("name", "pasted pattern").substr(0, 255), request.body, options);
  } else if (request.path == "cancel") {
    explorer_.cancel();
  } else {
    return {.status = 404, .body = "there is no such action"};
  }
  return status_response(explorer_.status());
}

HttpResponse Routes::frame(const Arguments& query) {
  const auto side = [&](const std::string& name) {
    return required_in_query(query.number(name, 1, Viewport::kMostSide), name);
  };
  const std::vector<BigInt> corner = integers("corner", query.text("corner"), "X,Y");
  const Viewport view{
      {corner[0], corner[1]}, side("width"), side("height"), query.number("shrink", 0, 8192).value_or(0)};
  if (std::size_t{view.width} * view.height > limits_.frame)
    throw InputError("a frame may have at most " + with_commas(limits_.frame) + " pixels");
  const std::lock_guard lock(frame_mutex_);
  const std::shared_ptr<const Explorer::Shown> shown = explorer_.status().shown;
  return {.type = "application/octet-stream",
          .body = shown->scene.render(view).packed(),
          .details = dumped(view.aligned().area())};
}

HttpResponse Routes::write(const Arguments& query) {
  const Format format = query.choice("format", {"rle", "mc"}) == 0 ? Format::kRle : Format::kMacrocell;
  HttpResponse response;
  explorer_.ask("Writing", [&](const Pattern& pattern, const Control& control) {
    BoundedText text(response.body, limits_.transfer, control);
    std::ostream out(&text);
    out.exceptions(std::ios::badbit);
    response.details = dumped(part_in_window(pattern, query).write(out, {.format = format}));
  });
  return response;
}

HttpResponse Routes::identify(const Arguments& query) {
  // `describe_object` lists the cells of every phase outside the tables.
  constexpr std::size_t kBytesPerListedCell = 128;
  const BigInt most = query.count("max").value_or(kDefaultMostPeriod);
  Json answer = Json{{"max", most}};
  explorer_.ask("Identifying", [&](const Pattern& pattern, const Control& control) {
    const std::optional<Period> found = find_period(part_in_window(pattern, query), most, control);
    if (!found) return;
    answer.update({{"kind", found->kind()},
                   {"period", found->period},
                   {"dx", found->displacement.x},
                   {"dy", found->displacement.y},
                   {"speed", found->speed()},
                   {"delay", found->first.generation() - pattern.generation()}});
    if (found->first.population() * found->period * kBytesPerListedCell > limits_.transfer) return;
    if (const std::optional<ObjectFacts> facts = describe_object(*found, control))
      answer.update({{"apgcode", facts->apgcode}, {"name", facts->name}});
  });
  return json_response(answer);
}

}  // namespace hashlife::cli
