#include "viewer/answers.hpp"

#include <boost/algorithm/string/predicate.hpp>

namespace hashlife::cli {
namespace {

Json json_of_job(const Jobs::Job& job) {
  const std::chrono::duration<double> elapsed = Jobs::Clock::now() - job.started;
  return Json{{"title", job.title}, {"gesture", job.gesture}, {"seconds", elapsed.count()},
              {"from", job.from},   {"reached", job.reached}, {"to", job.to}};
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

// A coarse picture: rows of `o` and `.`, each a square of cells.
Json json_of_outline(const Pattern& cells) {
  const Rect extent = Clip::of(cells).box;
  const Viewport view = Viewport::fitting(extent, 256, 256, 1).sized_to(extent);
  const Picture picture = render(cells, view);
  std::vector<std::string> rows(picture.height);
  for (std::size_t i = 0; i < picture.shades.size(); ++i)
    rows[i / picture.width] += picture.shades[i] != 0 ? 'o' : '.';
  return Json{{"area", json_of(view.area())}, {"rows", rows}};
}

}  // namespace

Json json_of_shown(const Explorer::Shown& shown) {
  return Json{{"revision", shown.number},
              {"line", shown.line->number},
              {"opened", shown.line->opened->number},
              {"generation", shown.sample.generation},
              {"population", shown.sample.population},
              {"bounds", json_of(shown.sample.bounds)},
              {"extent", json_of(shown.extent)}};
}

Json json_of_status(const Explorer::Status& status) {
  Json answer = json_of_shown(*status.shown);
  answer.update({{"serial", status.serial},
                 {"job", status.job ? json_of_job(*status.job) : Json()},
                 {"failure", status.failure},
                 {"undo", status.steps[Journal::kUndo]},
                 {"redo", status.steps[Journal::kRedo]},
                 {"saved", status.saved ? Json(*status.saved) : Json()},
                 {"unsaved", status.unsaved}});
  return answer;
}

Json json_of_line(const Line& line) {
  const Rule& rule = line.start.rule();
  const Grid& grid = rule.grid();
  return Json{
      {"line", line.number},
      {"opened", line.opened->number},
      {"name", line.opened->name},
      {"stem", stem_of(line.opened->name)},
      {"key", line.opened->key},
      {"edited", line.is_edited},
      {"rule", rule.name()},
      {"states", rule.states()},
      {"hexagonal", rule.is_hexagonal()},
      {"grid", json_of(Rect{grid.left(), grid.top(), grid.width, grid.height})},
      {"torus", grid.shape == Grid::Shape::kTorus ? json_of(Point{grid.shift_x, grid.shift_y}) : Json()},
      {"start", line.start.generation()},
      {"palette", json_of_palette(rule)},
      {"comments", line.start.comments()},
      {"notes", line.opened->notes}};
}

Json json_of_history(const std::vector<Plot::Mark>& marks) {
  Json list = Json::array();
  for (const Plot::Mark& mark : marks) {
    list.push_back(Json{{"generation", mark.generation}, {"population", mark.population}});
    if (mark.is_joined) list.back()["joined"] = true;
  }
  return list;
}

Json json_of_clip(const Clip& clip) {
  constexpr std::size_t kMostPreviewCells = 5000;
  const Pattern cells = clip.cells.occupied().shifted(-clip.box.corner());
  Json some = Json::array();
  for (const Point& cell : cells.some_cells(kMostPreviewCells)) some.push_back(json_of(cell));
  return Json{{"width", clip.box.width},
              {"height", clip.box.height},
              {"cells", some},
              {"outline", cells.population() > kMostPreviewCells ? json_of_outline(cells) : Json()}};
}

std::string stem_of(std::string name) {
  for (const std::string_view ending : {".gz", ".rle", ".mc", ".lif", ".life", ".cells", ".mcl", ".l", ".zip",
                                        ".txt", ".csv", ".tsv", ".json"}) {
    if (name.size() > ending.size() && boost::iends_with(name, ending))
      name.resize(name.size() - ending.size());
  }
  return name;
}

Format handy_format(const Pattern& pattern) {
  constexpr int kMostCellsAsRle = 2'000'000;
  return pattern.occupied().population() <= kMostCellsAsRle ? Format::kRle : Format::kMacrocell;
}

}  // namespace hashlife::cli
