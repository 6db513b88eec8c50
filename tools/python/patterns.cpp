#include <istream>
#include <tuple>

#include "hashlife/checkpoint.hpp"
#include "hashlife/devices.hpp"
#include "hashlife/error.hpp"
#include "hashlife/render.hpp"
#include "hashlife/universe.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

// A stream over a Python file's `read` or `write`. Ctrl-C is noticed between blocks.
class PythonFile : public std::streambuf {
 public:
  explicit PythonFile(const py::function& method) : method_(method) {}

 private:
  std::streamsize xsgetn(char* buffer, std::streamsize size) override {
    const Interlude interlude;
    std::streamsize filled = 0;
    while (filled < size) {
      Interlude::check_signals();
      const auto block = method_(size - filled).cast<std::string>();
      if (block.empty()) break;
      filled += static_cast<std::streamsize>(block.copy(buffer + filled, size - filled));
    }
    return filled;
  }

  std::streamsize xsputn(const char* bytes, std::streamsize size) override {
    const Interlude interlude;
    for (std::streamsize sent = 0; sent < size;) {
      Interlude::check_signals();
      // An unbuffered file may take only a part, and says how much.
      const py::object taken = method_(py::bytes(bytes + sent, size - sent));
      sent = py::isinstance<py::int_>(taken) ? sent + taken.cast<std::streamsize>() : size;
    }
    return size;
  }

  const py::function& method_;
};

Universe make_universe(unsigned threads, std::size_t memory, const std::string& engine,
                       const std::string& kernel, unsigned base_side, unsigned beat,
                       const std::string& device, std::size_t device_memory) {
  return Universe({threads, memory, kernel, engine_named(engine), base_side, beat, device, device_memory,
                   is_interrupted});
}

Value read_from(const Universe& universe, const py::function& read, const std::string& name,
                const std::optional<Rule>& rule, const std::optional<std::string>& grid,
                const std::vector<std::string>& folders) {
  ReadOptions options = read_options(rule, grid);
  options.rule_folders = paths_of(folders);
  if (rule) options.known_rules = {*rule};  // which saves compiling its file again
  PythonFile file(read);
  std::istream in(&file);
  in.exceptions(std::ios::badbit);
  return described(universe.read_stream(in, name, options));
}

std::vector<Text> write_to(const Pattern& pattern, const py::function& write, const std::string& format) {
  PythonFile file(write);
  std::ostream out(&file);
  out.exceptions(std::ios::badbit);
  return texts_of(pattern.write(out, {.format = writable_format(format)}));
}

// `states` holds a byte for each cell, in rows.
Pattern from_rows(const Universe& universe, std::string_view states, std::size_t width, const Point& corner,
                  const Rule& rule, const Control& control) {
  constexpr std::size_t kBand = 1 << 18;  // a listed cell takes 56 bytes, so few are listed at a time
  Pattern pattern = universe.from_cells({}, rule);
  for (std::size_t from = 0; from < states.size(); from += kBand) {
    control.check();
    std::vector<Cell> cells;
    for (std::size_t at = from; at < std::min(from + kBand, states.size()); ++at) {
      if (states[at] != 0)
        cells.push_back({corner + Point{at % width, at / width}, static_cast<std::uint8_t>(states[at])});
    }
    pattern = pattern | universe.from_states(cells, rule);
  }
  return pattern;
}

// Pictures at a pixel to a cell, tile by tile, are much cheaper than a list of cells.
void mark_cells(const Pattern& plane, const Rect& window, char mark, std::string& states,
                const Control& control) {
  constexpr std::size_t kTile = 2048;
  const std::size_t width = window.width.int64();
  const std::size_t height = window.height.int64();
  for (std::size_t top = 0; top < height; top += kTile) {
    for (std::size_t left = 0; left < width; left += kTile) {
      control.check();
      const Viewport view{window.corner() + Point{left, top},
                          static_cast<unsigned>(std::min(kTile, width - left)),
                          static_cast<unsigned>(std::min(kTile, height - top))};
      const Picture tile = render(plane, view);
      for (std::size_t y = 0; y < tile.height; ++y) {
        for (std::size_t x = 0; x < tile.width; ++x) {
          if (tile.shades[y * tile.width + x] != 0) states[(top + y) * width + left + x] |= mark;
        }
      }
    }
  }
}

Bytes to_rows(const Pattern& pattern, const Rect& window, const Control& control) {
  Bytes states{std::string((window.width * window.height).int64(), 0)};
  const Pattern shown = pattern.cropped(window);
  for (unsigned bit = 0; 1U << bit < pattern.rule().states(); ++bit)
    mark_cells(shown.plane(bit), window, static_cast<char>(1U << bit), states.bytes, control);
  return states;
}

using PlacedState = std::pair<Point, std::uint8_t>;

Pattern from_placed_states(const Universe& universe, const std::vector<PlacedState>& cells,
                           const Rule& rule) {
  return universe.from_states(
      each_of(cells, [](const PlacedState& cell) { return Cell{cell.first, cell.second}; }), rule);
}

std::vector<PlacedState> placed_states(const Pattern& pattern) {
  return each_of(pattern.state_cells(), [](const Cell& cell) { return PlacedState(cell.place, cell.state); });
}

void bind_rule(py::module_& module) {
  py::class_<Rule>(module, "Rule")
      .def(py::init([](const std::string& text, const std::vector<std::string>& folders) {
        const Unlocked unlocked;
        return Rule::parse(text, paths_of(folders), {0, is_interrupted});
      }))
      .def_static(
          "from_definition",
          [](const std::string& text) { return Rule::from_definition(text, {0, is_interrupted}); }, kUnlocked)
      .def_static(
          "from_file", [](const std::string& path) { return Rule::from_file(path, {0, is_interrupted}); },
          kUnlocked)
      .def("definition", [](const Rule& rule) { return Bytes{rule.definition()}; })
      .def("states", &Rule::states)
      .def("colours",
           [](const Rule& rule) {
             return each_of(rule.colours(), [](Colour c) { return std::tuple(c.red, c.green, c.blue); });
           })
      .def("name", &Rule::name)
      .def("grid", [](const Rule& rule) { return rule.grid().name(); })
      .def("area", [](const Rule& rule, const Rect& within) { return rule.grid().area(within); })
      .def("on", [](const Rule& rule, const std::string& grid) { return rule.on(Grid::parse(grid)); })
      .def("symmetries", &Rule::symmetries)
      .def("table", [](const Rule& rule) { return rule.table().to_string(); })
      .def("acts_like", &Rule::acts_like);
}

void bind_files(py::module_& module) {
  module.def("format_of_path", [](const std::string& path) -> std::optional<std::string_view> {
    const std::optional<Format> format = format_of_path(path);
    return format ? std::optional(format_name(*format)) : std::nullopt;
  });
  py::class_<OutputFile>(module, "OutputFile")
      .def(py::init<std::string>(), kUnlocked)
      .def("write", &OutputFile::write, py::call_guard<py::gil_scoped_release>())
      .def("commit", &OutputFile::commit, kUnlocked);
  add(module, "advance_keeping",
      [](const Pattern& start, const BigInt& generations, const std::string& path, double seconds,
         const Control& control) {
        return Keeper(path, start, seconds).advance_to(start.generation() + generations, control);
      });
}

}  // namespace

void bind_patterns(py::module_& module) {
  bind_rule(module);
  Bound<Pattern>(module, "Pattern")
      .add("empty", &Pattern::empty)
      .add("population", &Pattern::population)
      .add("bounds", [](const Pattern& pattern) { return described(pattern.bounds()); })
      .add("digest", &Pattern::digest)
      .add("alive", &Pattern::alive)
      .add("state", &Pattern::state)
      .add("state_counts", &Pattern::state_counts)
      .add("state_cells", placed_states)
      .add("extent", [](const Pattern& pattern) { return described(pattern.extent()); })
      .add("live_cells", &Pattern::live_cells)
      .add("in_state", &Pattern::in_state)
      .add("cells", &Pattern::cells)
      .add("some_cells", &Pattern::some_cells)
      .add("advance", &Pattern::advance)
      .add("cropped", &Pattern::cropped)
      .add("union", [](const Pattern& a, const Pattern& b) { return a | b; })
      .add("intersection", [](const Pattern& a, const Pattern& b) { return a & b; })
      .add("xor", [](const Pattern& a, const Pattern& b) { return a ^ b; })
      .add("difference", [](const Pattern& a, const Pattern& b) { return a - b; })
      .add("equals", [](const Pattern& a, const Pattern& b) { return a == b; })
      .add("write", write_to)
      .add("to_rows", to_rows)
      .def("rule", [](const Pattern& pattern) { return pattern.rule(); })
      .def("generation", &Pattern::generation)
      .def("comments", [](const Pattern& pattern) { return texts_of(pattern.comments()); })
      .def("with_generation", &Pattern::with_generation)
      .def("with_comments", &Pattern::with_comments);
  add(module, "devices", describing(devices));
  Bound<Universe>(module, "Universe")
      .add("read", read_from)
      .add("from_cells", [](const Universe& universe, const std::vector<Point>& cells,
                            const Rule& rule) { return universe.from_cells(cells, rule); })
      .add("from_states", from_placed_states)
      .add("from_rows", from_rows)
      .add("filled", &Universe::filled)
      .add("adopt", &Universe::adopt)
      .add("stats", [](const Universe& universe) { return described(universe.stats()); })
      .add("collect", &Universe::collect)
      // After a fork its threads are gone, so it must never be destroyed: that would wait for them.
      .def(py::init(&make_universe))
      .def("take_notes", &Universe::take_notes)
      .def("abandon", [](const py::handle& self) { self.inc_ref(); });
  bind_files(module);
}

}  // namespace hashlife::python
