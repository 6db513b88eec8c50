#include "cli/moves.hpp"
#include "hashlife/compare.hpp"

namespace hashlife::cli {
namespace {

int edit(const Arguments& arguments) {
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  session.prepare_output(input);
  Pattern pattern =
      input.pattern.with_generation(arguments.count("--generation").value_or(input.pattern.generation()));
  for (const auto& [name, value] : arguments.in_order()) {
    pattern = moved_by(session, pattern, name, value).value_or(pattern);
    if (name == "--crop") pattern = pattern.cropped(rect_of(name, value));
    if (name == "--erase") pattern = pattern - pattern.cropped(rect_of(name, value));
    if (name == "--recentre") pattern = centred(pattern);
    if (name == "--to-origin") pattern = at_origin(pattern, !arguments.has("--ignore-marks"));
  }
  return session.deliver(pattern);
}

}  // namespace

Command edit_command() {
  return {
      "edit",
      "Shift, turn, mirror, crop or recentre a pattern, in the order given",
      {"gun.rle --rotate 90 --shift 100,-20 -o turned.rle",
       "vast.mc --crop 1e9,1e9,200,100 --to-origin -o -"},
      file_argument() + move_options() +
          Options{{"--crop", "X,Y,W,H", "Keep only this window", Option::kRepeated},
                  {"--erase", "X,Y,W,H", "Clear this window", Option::kRepeated},
                  {"--recentre,--recenter", "", "Centre the bounds on (0,0)", Option::kRepeated},
                  {"--to-origin", "", "Put the top left corner of the bounds at (0,0)", Option::kRepeated},
                  {"--ignore-marks", "", "For --to-origin, take the bounds of the live cells alone"},
                  {"--generation", "N", "Set the generation count"}} +
          output_options() + reading_options(),
      edit};
}

}  // namespace hashlife::cli
