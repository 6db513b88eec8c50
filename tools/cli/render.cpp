#include <boost/algorithm/string/case_conv.hpp>

#include "cli/session.hpp"
#include "hashlife/figure.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

Framing::Size parse_picture_size(const std::string& text) {
  const std::vector<std::string> sides = parts_of(text, "x,");
  if (sides.size() != 2) throw InputError("expected WIDTHxHEIGHT, like 1920x1080");
  return {from(1, Viewport::kMostSide)(sides[0]), from(1, Viewport::kMostSide)(sides[1])};
}

std::map<std::string, std::string> parse_colours(const std::string& text) {
  std::map<std::string, std::string> colours;
  for (std::string entry : parts_of(text)) {
    std::erase(entry, ' ');
    const std::vector<std::string> sides = parts_of(entry, "=");
    if (sides.size() != 2) throw InputError("expected a list like 0=white,1=#036,highlight=red");
    colours[sides[0]] = sides[1];
  }
  return colours;
}

Callouts::Text parse_text_at_cell(const std::string& text) {
  const std::vector<std::string> parts = parts_of(text);
  if (parts.size() < 3) throw InputError("expected X,Y,WORDS, like 20,-3,eater");
  const std::string cell = parts[0] + "," + parts[1];
  return {parse_point(cell), text.substr(cell.size() + 1)};
}

Callouts::Arrow parse_arrow(const std::string& text) {
  const std::vector<std::string> parts = parts_of(text);
  if (parts.size() != 4) throw InputError("expected X,Y,X,Y: from one cell to another, like 20,-3,14,2");
  return {parse_point(parts[0] + "," + parts[1]), parse_point(parts[2] + "," + parts[3])};
}

struct Render : Session {
  enum Medium : std::uint8_t { kText, kPng, kGif, kSvg, kAnsi };

  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text output{this, "-o,--output", "FILE", "A .png, .svg, .gif or .txt (default: text on standard output)"};
  Number format{this, "--format", "NAME",
                "png, svg, gif, text, or ansi for text in colour, whatever the name",
                one_of({"text", "png", "gif", "svg", "ansi"})};
  Count gens{this, "--gens", "N", "Advance by this many generations first"};
  Window window{this, "--window", "X,Y,W,H", "The cells to show (default: all)"};
  Given<Framing::Size> size{this, "--size", "WxH",
                            "The size in pixels (default: as the window needs, up to 1280x960)",
                            parse_picture_size};
  Text zoom{this, "--zoom", "Z", "Pixels to a cell: 8, 1, 1/16, 1/2^30 (default: the most that fits)"};
  Number frames{this, "--frames", "N", "Frames in a GIF (default: 30) or a sheet (12)", from(1, 10'000)};
  Count step{this, "--step", "N", "Generations from one frame to the next (default: 1)"};
  Flag follow{this, "--follow", "Move the view along with a spaceship"};
  Number delay{this, "--delay", "MS", "Milliseconds for each frame (default: 80)", from(20, 600'000)};
  Number theme{this, "--theme", "NAME", "dark (the default), or light for black on white",
               one_of({"dark", "light"})};
  Given<std::map<std::string, std::string>> colours{
      this, "--colours", "LIST", "Such as 0=white,1=#036; also highlight, envelope, lines and text",
      parse_colours};
  Flag grid_lines{this, "--grid-lines", "Draw lines between the cells"};
  Flag hex{this, "--hex", "Draw hexagons, for a hexagonal rule"};
  Flag label{this, "--label", "Write the generation below the picture"};
  Text caption{this, "--caption", "TEXT", "Write this below the picture"};
  Given<Callouts::Text> texts{
      this,     "--text", "X,Y,WORDS", "Write these words at this cell; may be repeated", parse_text_at_cell,
      kRepeated};
  Given<Callouts::Arrow> arrows{this,        "--arrow",
                                "X,Y,X,Y",   "Draw an arrow from one cell to another; may be repeated",
                                parse_arrow, kRepeated};
  Text highlight{this, "--highlight", "FILE", "Mark this pattern's cells in another colour"};
  Count envelope{this, "--envelope", "N", "Tint every cell that is alive during the next N generations"};
  Flag periods{this, "--periods", "Colour each cell of an oscillator by its own period"};
  Flag sheet{this, "--sheet", "Put the frames side by side, as a contact sheet"};
  Number columns{this, "--columns", "N", "Frames in each row of a sheet", from(1, 10'000)};

  Medium medium_of(const std::filesystem::path& path) const {
    if (format || path == "-") return static_cast<Medium>(*format);
    constexpr std::array kEndings{".txt", ".png", ".gif", ".svg"};
    const auto found = std::ranges::find(kEndings, boost::to_lower_copy(path.extension().string()));
    if (found != kEndings.end()) return static_cast<Medium>(found - kEndings.begin());
    throw InputError("cannot tell a format from the name " + path.string() +
                     ": end it in .png, .svg, .gif or .txt, or give --format");
  }

  void check_options(Medium medium) const {
    if (medium == kText || medium == kAnsi) {
      refuse({&theme, &colours, &grid_lines, &hex, &label, &caption, &texts, &arrows, &highlight, &envelope,
              &periods, &sheet, &columns},
             "is for images: write a .png, .svg or .gif");
    }
    if (medium != kGif && !sheet)
      refuse({&frames, &step, &follow}, "is for animations: write a .gif, or give --sheet");
    if (medium != kGif) refuse({&delay}, "is for animations: write a .gif");
    if (medium == kGif) refuse({&sheet}, "is for still images: write a .png or .svg");
    if (!sheet) refuse({&columns}, "is for contact sheets: give --sheet");
  }

  int report(const Pattern& first, Framing::Size pixels, const Viewport& view, const Rect& area) {
    Report all;
    all.add("generation", first.generation());
    all.add("size", std::to_string(pixels[0]) + "x" + std::to_string(pixels[1]));
    all.add("zoom", view.shrink > 0 ? "1/2^" + std::to_string(view.shrink) : std::to_string(view.magnify));
    all.add("window", area);
    return print(all);
  }

  int draw_text(const Pattern& first, Framing framing, Medium medium, const std::string& path) {
    const auto [width, height] = platform::terminal_size().value_or(Framing::Size{});
    framing.room = height < 4 ? Framing::Size{80, 48} : Framing::Size{width, 2 * (height - 2)};
    framing.most_magnify = 1;
    // Unless it is asked for, colour is only for telling states apart on a terminal.
    const bool in_colour = medium == kAnsi || (!format && first.rule().many_states() && path == "-" &&
                                               platform::is_terminal(platform::Stream::kOutput) &&
                                               std::getenv("NO_COLOR") == nullptr);
    const Viewport view = framing.of({&first, 1});
    const Picture picture = render(first, view);
    write_file(path, in_colour ? picture.coloured_text() : picture.text());
    return report(first, {view.width, view.height}, view, view.area());
  }

  int work() override {
    const std::string path = output.value_or("-");
    const Medium medium = medium_of(path);
    check_options(medium);
    const Animation animation{frames.value_or(medium == kGif ? Animation().frames
                                              : sheet        ? 12
                                                             : 1),
                              step.value_or(1), follow.given()};
    Framing framing = sheet ? Figure::sheet_framing() : Framing();
    framing = {
        window.if_given(),    size.if_given(), *zoom, medium == kGif ? Framing::Size{640, 480} : framing.room,
        framing.most_magnify, follow.given()};
    const Pattern loaded = load(*file);
    const Annotations annotations{*caption,
                                  label || sheet,
                                  highlight ? std::optional(load(*highlight)) : std::nullopt,
                                  envelope.if_given(),
                                  periods.given(),
                                  {texts.all, arrows.all}};
    if (path != "-") OutputFile::check(path);
    const Control watch =
        control(loaded, loaded.generation() + *gens + animation.step * (animation.frames - 1));
    const Pattern first = loaded.advance(*gens, watch);
    if (medium == kText || medium == kAnsi) return draw_text(first, framing, medium, path);
    const Figure figure(panels_of(first, animation, annotations, watch),
                        {static_cast<Style::Theme>(*theme), *colours, grid_lines.given(), hex.given()},
                        framing, sheet ? Figure::Layout::kSheet : Figure::Layout::kFrames, *columns);
    write_file(path, medium == kGif   ? figure.gif(delay.value_or(80), watch)
                     : medium == kSvg ? figure.svg(watch)
                                      : figure.picture(watch).png());
    return report(first, figure.size(), figure.view(), figure.window());
  }
};

}  // namespace

Entries render_commands() {
  return {{"render",
           make<Render>,
           "Draw a pattern as PNG or SVG, as an animated GIF, or in the terminal",
           {"gosper-gun.rle --gens 90", "spacefiller.rle --gens 1e12 --size 1920x1080 -o filled.png",
            "loafer.rle --frames 7 --follow -o loafer.gif",
            "pulsar.rle --theme light --grid-lines --periods -o pulsar.svg"}}};
}

}  // namespace hashlife::cli
