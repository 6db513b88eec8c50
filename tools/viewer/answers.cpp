#include "viewer/answers.hpp"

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
                 {"redo", status.steps[Journal::kRedo]}});
  return answer;
}

Json json_of_line(const Line& line) {
  const Rule& rule = line.start.rule();
  const Grid& grid = rule.grid();
  return Json{
      {"line", line.number},
      {"opened", line.opened->number},
      {"name", line.opened->name},
      {"edited", line.is_edited},
      {"rule", rule.name()},
      {"states", rule.states()},
      {"grid", json_of(Rect{grid.left(), grid.top(), grid.width, grid.height})},
      {"torus", grid.shape == Grid::Shape::kTorus ? json_of(Point{grid.shift_x, grid.shift_y}) : Json()},
      {"start", line.start.generation()},
      {"palette", json_of_palette(rule)},
      {"comments", line.start.comments()},
      {"notes", line.opened->notes}};
}

Json json_of_history(const std::vector<Sample>& samples) {
  Json list = Json::array();
  for (const Sample& sample : samples)
    list.push_back(Json{{"generation", sample.generation}, {"population", sample.population}});
  return list;
}

Json json_of_clip(const Pattern& clip) {
  constexpr std::size_t kMostPreviewCells = 5000;
  const Rect box = clip.extent().value_or(Rect{});
  Json cells = Json::array();
  for (const Point& cell : clip.some_cells(kMostPreviewCells)) cells.push_back(json_of(cell - box.corner()));
  return Json{{"width", box.width}, {"height", box.height}, {"cells", cells}};
}

}  // namespace hashlife::cli
