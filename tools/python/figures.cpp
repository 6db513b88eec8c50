#include "hashlife/figure.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

std::vector<Panel> annotated_panels(const Pattern& pattern, unsigned frames, const BigInt& step, bool follow,
                                    const std::string& caption, bool generation,
                                    const std::optional<Pattern>& highlight,
                                    const std::optional<BigInt>& envelope, bool periods,
                                    const std::vector<std::pair<Point, std::string>>& texts,
                                    const std::vector<std::pair<Point, Point>>& arrows,
                                    const Control& control) {
  Callouts callouts;
  for (const auto& [cell, words] : texts) callouts.texts.push_back({cell, words});
  for (const auto& [from, to] : arrows) callouts.arrows.push_back({from, to});
  return panels_of(pattern, {frames, step, follow},
                   {caption, generation, highlight, envelope, periods, callouts}, control);
}

Style style_from(bool light, const std::map<std::string, std::string>& colours, bool grid_lines,
                 bool hexagonal) {
  return {light ? Style::Theme::kLight : Style::Theme::kDark, colours, grid_lines, hexagonal};
}

Framing framing_from(const std::optional<Rect>& window, std::optional<Framing::Size> size,
                     const std::string& zoom, Framing::Size room, unsigned most_magnify, bool follows) {
  return {window, size, zoom, room, most_magnify, follows};
}

Figure figure_from(const std::vector<Panel>& panels, const Style& style, const Framing& framing,
                   const std::string& layout, unsigned columns) {
  using enum Figure::Layout;
  return {panels, style, framing,
          layout == "sheet"     ? kSheet
          : layout == "gallery" ? kGallery
                                : kFrames,
          columns};
}

Bytes encoded_figure(const Figure& figure, const std::string& format, unsigned delay,
                     const Control& control) {
  if (format == "svg") return {figure.svg(control)};
  return {format == "gif" ? figure.gif(delay, control) : figure.picture(control).png()};
}

}  // namespace

void bind_figures(py::module_& module) {
  const py::class_<Panel> panel(module, "Panel");
  py::class_<Style>(module, "Style").def(py::init(&style_from));
  py::class_<Framing>(module, "Framing").def(py::init(&framing_from));
  py::class_<Figure>(module, "Figure")
      .def("size", &Figure::size)
      .def("window", &Figure::window)
      .def("encoded", encoded_figure, kUnlocked);
  add(module, "panels", annotated_panels);
  add(module, "figure", figure_from);
  add(module, "cell_periods", [](const Pattern& pattern, const Control& control) {
    return each_of(cell_periods(pattern, control),
                   [](const CellPeriod& part) { return std::pair(part.period, part.cells); });
  });
  add(module, "envelope_of", envelope_of);
  add(module, "text_picture", [](const Pattern& pattern, const Framing& framing) {
    return Bytes{render(pattern, framing.of({&pattern, 1})).text()};
  });
}

}  // namespace hashlife::python
