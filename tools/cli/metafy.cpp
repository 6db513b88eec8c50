#include "hashlife/metafy.hpp"

#include "cli/moves.hpp"

namespace hashlife::cli {
namespace {

int tile(const Arguments& arguments) {
  MetafyOptions options{std::nullopt, arguments.count("--side"),
                        arguments.number("--times", 0, 8192).value_or(1)};
  if (arguments.has("--area")) options.area = rect_of("--area", arguments.text("--area"));
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  const Loaded off = session.read(arguments.text("--off"));
  const Pattern on = session.load(arguments.text("--on"));
  session.prepare_output(off);
  return session.deliver(metafy(input.pattern, off.pattern, on, options));
}

}  // namespace

Command metafy_command() {
  return {"metafy",
          "Replace each cell by one of two tiles",
          {"glider.rle --off otca_0.mc.gz --on otca_1.mc.gz -o meta.mc",
           "blinker.rle --off 0.mc --on 1.mc --area -2,-2,7,5 --times 2 -o meta.mc"},
          file_argument() +
              Options{{"--off", "FILE", "The tile for a dead cell", Option::kRequired},
                      {"--on", "FILE", "The tile for a live cell", Option::kRequired},
                      {"--times", "N", "Do it this many times over (default: 1)"},
                      {"--area", "X,Y,W,H",
                       "The cells to replace (default: the least power-of-two square round the pattern)"},
                      {"--side", "N",
                       "The side of a tile, a power of two (default: the least that holds both)"}} +
              output_options() + reading_options(),
          tile};
}

}  // namespace hashlife::cli
