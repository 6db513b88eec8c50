#include "hashlife/render.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/moves.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

enum class Medium : std::uint8_t { kText, kPng, kGif };

Medium medium_of(const Arguments& arguments) {
  if (arguments.text("--format") == "ansi") return Medium::kText;
  if (arguments.has("--format"))
    return static_cast<Medium>(arguments.choice("--format", {"text", "png", "gif", "ansi"}));
  const std::filesystem::path path = arguments.text("--output", "-");
  if (path == "-" || path.extension() == ".txt") return Medium::kText;
  if (path.extension() == ".png" || path.extension() == ".PNG") return Medium::kPng;
  if (path.extension() == ".gif" || path.extension() == ".GIF") return Medium::kGif;
  throw InputError("cannot tell a format from the name " + path.string() +
                   ": end it in .png, .gif or .txt, or give --format");
}

// Unless it is asked for, colour is only for telling states apart on a terminal.
bool wants_colour(const Arguments& arguments, const Rule& rule) {
  if (arguments.has("--format")) return arguments.text("--format") == "ansi";
  return rule.many_states() && arguments.text("--output", "-") == "-" && isatty(STDOUT_FILENO) != 0 &&
         std::getenv("NO_COLOR") == nullptr;
}

Framing::Size terminal_room() {
  winsize terminal{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) != 0 || terminal.ws_row < 4) return {80, 48};
  return {terminal.ws_col, 2U * (terminal.ws_row - 2)};
}

Framing framing_of(const Arguments& arguments, Medium medium) {
  Framing framing{.zoom = arguments.text("--zoom"), .follows = arguments.has("--follow")};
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

int draw(const Arguments& arguments) {
  const Medium medium = medium_of(arguments);
  for (const std::string name : {"--frames", "--step", "--follow", "--delay"}) {
    if (arguments.has(name) && medium != Medium::kGif)
      throw InputError(name + " is for animations: write a .gif");
  }
  const Animation animation{
      medium == Medium::kGif ? arguments.number("--frames", 1, 10000).value_or(Animation().frames) : 1,
      arguments.count("--step").value_or(1), arguments.has("--follow")};
  const unsigned delay = arguments.number("--delay", 20, 600'000).value_or(80);
  const std::string output = arguments.text("--output", "-");
  Session session(arguments);
  const Pattern loaded = session.load(arguments.text("FILE"));
  if (output != "-") OutputFile::check(output);
  const BigInt generations = arguments.count("--gens").value_or(0);
  const Control control =
      session.control(loaded, loaded.generation() + generations + animation.step * (animation.frames - 1));
  const std::vector<Pattern> frames =
      animation_frames(loaded.advance(generations, control), animation, control);
  const Viewport view = framing_of(arguments, medium).of(frames);
  if (medium == Medium::kGif) {
    session.write_file(output, gif(frames, view, delay, control));
  } else {
    const Picture picture = render(frames[0], view);
    session.write_file(output, medium == Medium::kPng                   ? picture.png()
                               : wants_colour(arguments, loaded.rule()) ? picture.coloured_text()
                                                                        : picture.text());
  }

  const Rect area = view.area();
  Report report;
  report.add("generation", frames[0].generation());
  report.add("size", std::to_string(view.width) + "x" + std::to_string(view.height));
  report.add("zoom", view.shrink > 0 ? "1/2^" + std::to_string(view.shrink) : std::to_string(view.magnify));
  report.add("window", area, text_of(area));
  session.print(report);
  return kDone;
}

}  // namespace

Command render_command() {
  return {"render",
          "Draw a pattern as PNG, as an animated GIF, or in the terminal",
          {"gosper-gun.rle --gens 90", "spacefiller.rle --gens 1e12 --size 1920x1080 -o filled.png",
           "loafer.rle --frames 7 --follow -o loafer.gif"},
          file_argument() +
              Options{{"-o,--output", "FILE", "A .png, .gif or .txt (default: text on standard output)"},
                      {"--format", "NAME", "png, gif, text, or ansi for text in colour, whatever the name"},
                      {"--gens", "N", "Advance by this many generations first"},
                      {"--window", "X,Y,W,H", "The cells to show (default: all)"},
                      {"--size", "WxH", "The size in pixels (default: as the window needs, up to 1280x960)"},
                      {"--zoom", "Z", "Pixels to a cell: 8, 1, 1/16, 1/2^30 (default: the most that fits)"},
                      {"--frames", "N", "Frames in a GIF (default: 30)"},
                      {"--step", "N", "Generations from one frame to the next (default: 1)"},
                      {"--follow", "", "Move the view along with a spaceship"},
                      {"--delay", "MS", "Milliseconds for each frame (default: 80)"}} +
              evolving_options(),
          draw};
}

}  // namespace hashlife::cli
