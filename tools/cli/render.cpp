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

std::pair<unsigned, unsigned> size_of(const Arguments& arguments, Medium medium) {
  if (arguments.has("--size")) {
    const std::vector<std::string> sides = parts_of(arguments.text("--size"), "x,");
    if (sides.size() != 2) throw InputError("--size: expected WIDTHxHEIGHT, like 1920x1080");
    const auto side = [](const std::string& text) {
      return Arguments({{"--size", text}}).number("--size", 1, Viewport::kMostSide).value_or(1);
    };
    return {side(sides[0]), side(sides[1])};
  }
  if (medium != Medium::kText) return medium == Medium::kPng ? std::pair(1280U, 960U) : std::pair(640U, 480U);
  winsize terminal{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) != 0 || terminal.ws_row < 4) return {80, 48};
  return {terminal.ws_col, 2U * (terminal.ws_row - 2)};
}

// `4` is four pixels to a cell; `1/8` is eight cells to a pixel.
void set_zoom(Viewport& view, const std::string& zoom) {
  const bool shrinks = zoom.starts_with("1/");
  const BigInt factor = parse_count(zoom.substr(shrinks ? 2 : 0));
  if (shrinks ? factor.bit_length() != factor.trailing_zeros() + 1 : factor < 1 || factor > 1024) {
    throw InputError("--zoom: give pixels to a cell, from 1 to 1024, or 1/N for a power of two N");
  }
  view.shrink = shrinks ? static_cast<unsigned>(factor.trailing_zeros()) : 0;
  view.magnify = shrinks ? 1 : static_cast<unsigned>(factor.low_bits());
}

Viewport viewport_for(const Arguments& arguments, Medium medium, const std::vector<Pattern>& frames) {
  std::optional<Rect> box;
  for (const Pattern& frame : frames) {
    // A ship that is followed leaves its History trail behind.
    const std::optional<Rect> own = arguments.has("--follow") ? frame.bounds() : frame.extent();
    if (own) box = box.value_or(*own).joined(*own);
  }
  const bool has_window = arguments.has("--window");
  const Rect area =
      has_window ? rect_of("--window", arguments.text("--window")) : box.value_or(Rect{0, 0, 1, 1});
  const auto [width, height] = size_of(arguments, medium);
  const bool pads = !has_window && medium != Medium::kText;
  const Rect shown = pads ? area.grown(std::max(area.width, area.height) / 40 + 1) : area;
  Viewport view = Viewport::fitting(shown, width, height, medium == Medium::kText ? 1 : 32);
  if (arguments.has("--zoom")) set_zoom(view, arguments.text("--zoom"));
  return arguments.has("--size") ? view.centred_on(area) : view.sized_to(shown);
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
  const Viewport view = viewport_for(arguments, medium, frames);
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
  report.add("window", json_of(std::optional(area)), text_of(area));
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
