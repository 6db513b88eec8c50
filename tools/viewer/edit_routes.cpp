// The routes that bring cells and rules in, and those that edit.

#include <istream>
#include <tuple>

#include "hashlife/compare.hpp"
#include "hashlife/editing.hpp"
#include "viewer/answers.hpp"
#include "viewer/routes.hpp"

namespace hashlife::cli {
namespace {

constexpr std::size_t kMostLearntRules = 16;

// Reads bytes where they lie.
struct ViewedBytes : std::streambuf {
  explicit ViewedBytes(std::string_view bytes) {
    char* const first = const_cast<char*>(bytes.data());
    setg(first, first, first + bytes.size());
  }
};

std::vector<Point> path_of_stroke(const std::string& text) {
  if (std::cmp_greater_equal(std::ranges::count(text, ' '), kMostStrokeCells))
    throw InputError("a stroke may have at most " + with_commas(kMostStrokeCells) + " points");
  std::vector<Point> path;
  for (const std::string& point : parts_of(text, " "))
    path.push_back(parsed("a point of the stroke", point, parse_point));
  return path;
}

// Each `turn` in order, as one.
Orientation orientation_in_query(const Query& query) {
  constexpr std::array kAll = Orientation::all();
  const Point probe{1, 2};
  Point image = probe;
  for (const auto& [key, name] : query.given) {
    if (key != "turn") continue;
    const auto* const turn = std::ranges::find(kAll, name, name_of);
    if (turn == kAll.end()) throw InputError("turn: '" + name + "' is not one such as rotate 90 or flip x");
    image = (*turn)(image);
  }
  return *std::ranges::find(kAll, image, [&](Orientation whole) { return whole(probe); });
}

}  // namespace

std::vector<Rule> Routes::known_rules() {
  const std::lock_guard lock(rules_mutex_);
  std::vector<Rule> rules = learnt_rules_;
  // What was copied from the pattern can be pasted back, wherever its rule came from.
  rules.push_back(explorer_.shown()->pattern.rule());
  return rules;
}

Rule Routes::rule_named(const std::string& text) {
  const std::size_t colon = text.find(':');
  for (const Rule& known : known_rules()) {
    if (known.on({}).name() == text.substr(0, colon))
      return known.on(colon == std::string::npos ? Grid() : Grid::parse(text.substr(colon + 1)));
  }
  return Rule::parse(text, rule_folders_);
}

HttpResponse Routes::learn(const HttpRequest& request) {
  Rule rule;
  explorer_.run_aside("Reading the rule", [&](const Universe& universe) {
    rule = Rule::from_definition(request.body, {universe.stats().memory_limit});
  });
  const std::lock_guard lock(rules_mutex_);
  learnt_rules_.insert(learnt_rules_.begin(), rule);
  if (learnt_rules_.size() > kMostLearntRules) learnt_rules_.pop_back();
  return json_response(Json{{"rule", rule.name()}});
}

// Text with no name of its own was pasted. With no cells it is almost surely not what was meant.
Loaded Routes::read(const HttpRequest& request, const Universe& universe) {
  ViewedBytes buffer(request.body);
  std::istream in(&buffer);
  Loaded loaded = universe.read_stream(in, request.query.text("name", "pasted pattern").substr(0, 255),
                                       {.rule_folders = rule_folders_, .known_rules = known_rules()});
  if (!request.query.has("name") && loaded.pattern.empty())
    throw InputError("the pasted text has no live cells");
  return loaded;
}

void Routes::open(const HttpRequest& request) {
  const bool is_new = request.path == "new";
  const Rule rule = explorer_.shown()->pattern.rule();
  std::optional<Loaded> loaded;
  explorer_.run_aside("Opening", [&](const Universe& universe) {
    loaded = is_new ? Loaded{.pattern = universe.from_cells({}, rule)} : read(request, universe);
  });
  if (!loaded) return;
  const std::string name =
      request.query.text("name", loaded->pattern.title(is_new ? "untitled" : "pasted pattern"));
  explorer_.open(claim_of(request.query), name.substr(0, 255), *loaded);
}

HttpResponse Routes::clip(const HttpRequest& request) {
  Json answer;
  explorer_.run_aside("Reading", [&](const Universe& universe) {
    answer = json_of_clip(read(request, universe).pattern.oriented(orientation_in_query(request.query)));
  });
  return json_response(answer);
}

std::optional<Json> Routes::edit(const HttpRequest& request) {
  const Query& query = request.query;
  const auto window = [&] { return query.get("window", parse_window); };
  std::vector<std::string> notes;
  const auto draw = [&](const Pattern& pattern, Change&) {
    return drawn(pattern, path_of_stroke(request.body),
                 parsed("state", query.text("state", "1"), from(0, 255)));
  };
  const auto clear = [&](const Pattern& pattern, Change& change) {
    change.selection_before = change.selection_after = window();
    return query.has("outside") ? pattern.cropped(window()) : erased(pattern, window());
  };
  const auto move = [&](const Pattern& pattern, Change& change) {
    const Orientation orientation = orientation_in_query(query);
    const Placed placed =
        with_part_moved(pattern, window(), orientation, parsed("by", query.text("by", "0,0"), parse_point));
    if (query.has("turn")) change.label = "turn";
    std::tie(change.selection_before, change.selection_after) = std::pair(window(), placed.area);
    notes = {turn_warning(pattern.rule().on({}), orientation)};
    return placed.pattern;
  };
  const auto paste = [&](const Pattern& pattern, Change& change) {
    const Orientation orientation = orientation_in_query(query);
    const Loaded clip = read(request, pattern.universe());
    const Rule& own = clip.pattern.rule();
    const Placed placed = pasted(pattern, turned(clip.pattern, orientation), query.get("at", parse_point));
    change.selection_after = placed.area;
    notes = clip.notes;
    notes.push_back(turn_warning(pattern.rule().on({}), orientation));
    if (!own.base().acts_like(pattern.rule().base()))
      notes.push_back("cells for " + own.name() + " were pasted into " + pattern.rule().name());
    return placed.pattern;
  };
  const auto rule = [&](const Pattern& pattern, Change& change) {
    change.label = "change of rule";
    return refitted(pattern, rule_named(query.get("rule")));
  };
  const std::map<std::string, Explorer::Edit> edits{
      {"draw", draw}, {"clear", clear}, {"move", move}, {"paste", paste}, {"rule", rule}};
  const auto found = edits.find(request.path);
  if (found == edits.end()) return std::nullopt;
  const std::optional<Rect> selection = explorer_.edit(claim_of(query), found->first, found->second);
  std::erase(notes, "");
  return Json{{"selection", json_of(selection)}, {"notes", notes}};
}

}  // namespace hashlife::cli
