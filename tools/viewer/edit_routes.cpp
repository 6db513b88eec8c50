// The routes that bring cells and rules in, and those that edit.

#include <istream>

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
    const auto turn = std::ranges::find(kAll, name, name_of);
    if (turn == kAll.end()) throw InputError("turn: '" + name + "' is not one such as rotate 90 or flip x");
    image = (*turn)(image);
  }
  return *std::ranges::find(kAll, image, [&](Orientation whole) { return whole(probe); });
}

// The `box` is measured from the corner of the cells, before any turn.
Clip clip_in_query(const Pattern& cells, const Query& query) {
  Clip clip = Clip::of(cells);
  if (query.has("box")) clip.box = query.get("box", parse_window).moved(clip.box.corner());
  return clip.turned(orientation_in_query(query));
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
Loaded Routes::read(const HttpRequest& request, const Universe& universe, bool is_paste) {
  ViewedBytes buffer(request.body);
  std::istream in(&buffer);
  ReadOptions options{
      .rule_folders = rule_folders_, .known_rules = known_rules(), .member = request.query.text("member")};
  if (is_paste) options.default_rule = explorer_.shown()->pattern.rule();
  Loaded loaded =
      universe.read_stream(in, request.query.text("name", "pasted pattern").substr(0, 255), options);
  if (!request.query.has("name") && loaded.pattern.empty())
    throw InputError("the pasted text has no live cells");
  return loaded;
}

void Routes::open(const HttpRequest& request) {
  const bool is_new = request.path == "new";
  const Rule rule = explorer_.shown()->pattern.rule();
  std::optional<Loaded> loaded;
  explorer_.run_aside("Opening", [&](const Universe& universe) {
    loaded = is_new ? Loaded{.pattern = universe.from_cells({}, rule)}
                    : read(request, universe, request.query.has("pasted"));
  });
  if (!loaded) return;
  const std::string member = request.query.text("member");
  const std::string name =
      !member.empty()
          ? member.substr(member.find_last_of("/\\") + 1)
          : request.query.text("name", loaded->pattern.title(is_new ? "untitled" : "pasted pattern"));
  explorer_.open(claim_of(request.query), name.substr(0, 255), *loaded);
}

HttpResponse Routes::members(const HttpRequest& request) {
  Json answer;
  explorer_.run_aside("Reading", [&](const Universe&) {
    answer["members"] = patterns_in_archive(request.body, {limits_.total()});
  });
  return json_response(answer);
}

HttpResponse Routes::clip(const HttpRequest& request) {
  Json answer;
  explorer_.run_aside("Reading", [&](const Universe& universe) {
    answer = json_of_clip(clip_in_query(read(request, universe, true).pattern, request.query));
  });
  return json_response(answer);
}

Json Routes::selection_shown(const std::optional<Rect>& selection) {
  return Json{{"selection", json_of(selection)},
              {"lifted", selection && explorer_.shown()->lifted_in(*selection).has_value()}};
}

std::optional<Json> Routes::edit(const HttpRequest& request) {
  using Seen = const Explorer::Revision&;
  using Edited = Explorer::Edited;
  const Query& query = request.query;
  std::vector<std::string> notes;
  const auto selected = [&](Seen seen, Change& change) {
    const Rect window = query.get("window", parse_window);
    change.selection_before = change.selection_after = window;
    const std::optional<Lifted> floating = query.has("lifted") ? seen.lifted_in(window) : std::nullopt;
    return floating ? *floating : Lifted::from(seen.pattern, window);
  };
  const auto hovering = [&](const Lifted& cells, Change& change) {
    change.selection_after = cells.area;
    notes.push_back(turn_warning(cells.rest.rule().on({}), orientation_in_query(query)));
    return Edited{cells.put_down(), cells};
  };
  const auto draw = [&](Seen seen, Change&) {
    return Edited{drawn(seen.pattern, path_of_stroke(request.body),
                        parsed("state", query.text("state", "1"), from(0, 255)))};
  };
  const auto clear = [&](Seen seen, Change& change) {
    const Lifted cells = selected(seen, change);
    if (!query.has("outside")) return Edited{cells.rest};
    if (!query.has("lifted")) return Edited{cells.part};
    return hovering({cells.rest.cropped(cells.area), cells.part, cells.area}, change);
  };
  const auto move = [&](Seen seen, Change& change) {
    if (query.has("turn")) change.label = "turn";
    const Point by = parsed("by", query.text("by", "0,0"), parse_point);
    return hovering(selected(seen, change).carried(orientation_in_query(query), by), change);
  };
  const auto paste = [&](Seen seen, Change& change) {
    const Loaded text = read(request, seen.pattern.universe(), true);
    const Rule& own = text.pattern.rule();
    const Rule& rule = seen.pattern.rule();
    notes = text.notes;
    if (!own.base().acts_like(rule.base()))
      notes.push_back("cells for " + own.name() + " were pasted into " + rule.name());
    return hovering(
        Lifted::over(seen.pattern, clip_in_query(text.pattern, query), query.get("at", parse_point)), change);
  };
  const auto rule = [&](Seen seen, Change& change) {
    change.label = "change of rule";
    return Edited{refitted(seen.pattern, rule_named(query.get("rule")))};
  };
  const std::map<std::string, Explorer::Edit> edits{
      {"draw", draw}, {"clear", clear}, {"move", move}, {"paste", paste}, {"rule", rule}};
  const auto found = edits.find(request.path);
  if (found == edits.end()) return std::nullopt;
  Json answer = selection_shown(explorer_.edit(claim_of(query), found->first, found->second));
  std::erase(notes, "");
  answer["notes"] = notes;
  return answer;
}

}  // namespace hashlife::cli
