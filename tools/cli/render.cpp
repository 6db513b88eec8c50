
#include "cli/moves.hpp"
#include "hashlife/error.hpp"
#include "hashlife/figure.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

enum class Medium : std::uint8_t { kText, kPng, kGif, kSvg };

Medium medium_of(const Arguments& arguments) {
  if (arguments.text("--format") == "ansi") return Medium::kText;
  if (arguments.has("--format"))
    return static_cast<Medium>(arguments.choice("--format", {"text", "png", "gif", "svg", "ansi"}));
  const std::filesystem::path path = arguments.text("--output", "-");
  if (path == "-" || path.extension() == ".txt") return Medium::kText;
  if (path.extension() == ".png" || path.extension() == ".PNG") return Medium::kPng;
  if (path.extension() == ".gif" || path.extension() == ".GIF") return Medium::kGif;
  if (path.extension() == ".svg" || path.extension() == ".SVG") return Medium::kSvg;
  throw InputError("cannot tell a format from the name " + path.string() +
                   ": end it in .png, .svg, .gif or .txt, or give --format");
}

// Unless it is asked for, colour is only for telling states apart on a terminal.
bool wants_colour(const Arguments& arguments, const Rule& rule) {
  if (arguments.has("--format")) return arguments.text("--format") == "ansi";
  return rule.many_states() && arguments.text("--output", "-") == "-" &&
         platform::is_terminal(platform::Stream::kOutput) && std::getenv("NO_COLOR") == nullptr;
}

Framing::Size terminal_room() {
  const auto [columns, rows] = platform::terminal_size().value_or(Framing::Size{});
  return rows < 4 ? Framing::Size{80, 48} : Framing::Size{columns, 2 * (rows - 2)};
}

Framing framing_of(const Arguments& arguments, Medium medium) {
  Framing framing = arguments.has("--sheet") ? Figure::sheet_framing() : Framing();
  framing.zoom = arguments.text("--zoom");
  framing.follows = arguments.has("--follow");
  if (arguments.has("--window")) framing.window = rect_of("--window", arguments.text("--window"));
  if (arguments.has("--size")) {
    const std::vector<std::string> sides = parts_of(arguments.text("--size"), "x,");
    if (sides.size() != 2) throw InputError("--size: expected WIDTHxHEIGHT, like 1920x1080");
    const auto side = [](const std::string& text) {
      return Arguments({{"--size", text}}).number("--size", 1, Viewport::kMostSide).value_or(1);
    };
    framing.size = {side(sides[0]), side(sides[1])};
  }
  if (medium == Medium::kGif) framing.room = {640, 480};
  if (medium == Medium::kText) {
    framing.room = terminal_room();
    framing.most_magnify = 1;
  }
  return framing;
}

Options figure_options() {
  return {{"--theme", "NAME", "dark (the default), or light for black on white"},
          {"--colours", "LIST", "Such as 0=white,1=#036; also highlight, envelope, lines and text"},
          {"--grid-lines", "", "Draw lines between the cells"},
          {"--hex", "", "Draw hexagons, for a hexagonal rule"},
          {"--label", "", "Write the generation below the picture"},
          {"--caption", "TEXT", "Write this below the picture"},
          {"--highlight", "FILE", "Mark this pattern's cells in another colour"},
          {"--envelope", "N", "Tint every cell that is alive during the next N generations"},
          {"--periods", "", "Colour each cell of an oscillator by its own period"},
          {"--sheet", "", "Put the frames side by side, as a contact sheet"},
          {"--columns", "N", "Frames in each row of a sheet"}};
}

void check_render_options(const Arguments& arguments, Medium medium) {
  const bool sheet = arguments.has("--sheet");
  const auto refuse = [&](const std::string& name, const std::string& why) {
    if (arguments.has(name)) throw InputError(name + " is for " + why);
  };
  for (const Option& option : figure_options()) {
    if (medium == Medium::kText) refuse(option.names, "images: write a .png, .svg or .gif");
  }
  for (const std::string name : {"--frames", "--step", "--follow"}) {
    if (medium != Medium::kGif && !sheet) refuse(name, "animations: write a .gif, or give --sheet");
  }
  if (medium != Medium::kGif) refuse("--delay", "animations: write a .gif");
  if (medium == Medium::kGif) refuse("--sheet", "still images: write a .png or .svg");
  if (!sheet) refuse("--columns", "contact sheets: give --sheet");
}

Style style_of(const Arguments& arguments) {
  Style style{.theme = static_cast<Style::Theme>(arguments.choice("--theme", {"dark", "light"})),
              .grid_lines = arguments.has("--grid-lines"),
              .hexagonal = arguments.has("--hex")};
  if (!arguments.has("--colours")) return style;
  for (std::string entry : parts_of(arguments.text("--colours"))) {
    std::erase(entry, ' ');
    const std::vector<std::string> sides = parts_of(entry, "=");
    if (sides.size() != 2) throw InputError("--colours: expected a list like 0=white,1=#036,highlight=red");
    style.colours[sides[0]] = sides[1];
  }
  return style;
}

int report_picture(Session& session, const Pattern& first, Framing::Size size, const Viewport& view,
                   const Rect& area) {
  Report report;
  report.add("generation", first.generation());
  report.add("size", std::to_string(size[0]) + "x" + std::to_string(size[1]));
  report.add("zoom", view.shrink > 0 ? "1/2^" + std::to_string(view.shrink) : std::to_string(view.magnify));
  report.add("window", area, text_of(area));
  session.print(report);
  return kDone;
}

int draw(const Arguments& arguments) {
  const Medium medium = medium_of(arguments);
  check_render_options(arguments, medium);
  const bool sheet = arguments.has("--sheet");
  const unsigned usual_frames = medium == Medium::kGif ? Animation().frames : sheet ? 12 : 1;
  const Animation animation{arguments.number("--frames", 1, 10000).value_or(usual_frames),
                            arguments.count("--step").value_or(1), arguments.has("--follow")};
  const Framing framing = framing_of(arguments, medium);
  const Style style = style_of(arguments);
  const unsigned columns = arguments.number("--columns", 1, 10000).value_or(0);
  Annotations annotations{.caption = arguments.text("--caption"),
                          .generation = arguments.has("--label") || sheet,
                          .envelope = arguments.count("--envelope"),
                          .periods = arguments.has("--periods")};
  const unsigned delay = arguments.number("--delay", 20, 600'000).value_or(80);
  const std::string output = arguments.text("--output", "-");
  Session session(arguments);
  const Pattern loaded = session.load(arguments.text("FILE"));
  if (arguments.has("--highlight")) annotations.highlight = session.load(arguments.text("--highlight"));
  if (output != "-") OutputFile::check(output);
  const BigInt generations = arguments.count("--gens").value_or(0);
  const Control control =
      session.control(loaded, loaded.generation() + generations + animation.step * (animation.frames - 1));
  const Pattern first = loaded.advance(generations, control);
  if (medium == Medium::kText) {
    const Viewport view = framing.of({&first, 1});
    const Picture picture = render(first, view);
    session.write_file(output,
                       wants_colour(arguments, loaded.rule()) ? picture.coloured_text() : picture.text());
    return report_picture(session, first, {view.width, view.height}, view, view.area());
  }
  const Figure figure(panels_of(first, animation, annotations, control), style, framing,
                      sheet ? Figure::Layout::kSheet : Figure::Layout::kFrames, columns);
  session.write_file(output, medium == Medium::kGif   ? figure.gif(delay, control)
                             : medium == Medium::kSvg ? figure.svg(control)
                                                      : figure.picture(control).png());
  return report_picture(session, first, figure.size(), figure.view(), figure.window());
}

}  // namespace

Command render_command() {
  return {
      "render",
      "Draw a pattern as PNG or SVG, as an animated GIF, or in the terminal",
      {"gosper-gun.rle --gens 90", "spacefiller.rle --gens 1e12 --size 1920x1080 -o filled.png",
       "loafer.rle --frames 7 --follow -o loafer.gif",
       "pulsar.rle --theme light --grid-lines --periods -o pulsar.svg"},
      file_argument() +
          Options{{"-o,--output", "FILE", "A .png, .svg, .gif or .txt (default: text on standard output)"},
                  {"--format", "NAME", "png, svg, gif, text, or ansi for text in colour, whatever the name"},
                  {"--gens", "N", "Advance by this many generations first"},
                  {"--window", "X,Y,W,H", "The cells to show (default: all)"},
                  {"--size", "WxH", "The size in pixels (default: as the window needs, up to 1280x960)"},
                  {"--zoom", "Z", "Pixels to a cell: 8, 1, 1/16, 1/2^30 (default: the most that fits)"},
                  {"--frames", "N", "Frames in a GIF (default: 30) or a sheet (12)"},
                  {"--step", "N", "Generations from one frame to the next (default: 1)"},
                  {"--follow", "", "Move the view along with a spaceship"},
                  {"--delay", "MS", "Milliseconds for each frame (default: 80)"}} +
          figure_options() + evolving_options(),
      draw};
}

}  // namespace hashlife::cli
