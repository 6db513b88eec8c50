#include "hashlife/find.hpp"

#include "cli/moves.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

// The list is held until it is printed, so it must fit under the cap.
void check_room_for_list(const Stats& stats, const BigInt& matches, bool as_json) {
  const BigInt needed = matches * (as_json ? 1024 : 512) + stats.memory;
  if (needed <= stats.memory_limit) return;
  throw MemoryError("out of memory: listing " + with_commas(matches) + " matches needs about " +
                    size_text(needed.low_bits()) + "; give a larger --memory or a smaller --list");
}

void add_matches(Report& report, const Found& found, std::size_t most, bool as_json) {
  Json listed = Json::array();
  std::vector<std::vector<std::string>> rows{{"orientation", "phase", "x", "y"}};
  std::size_t count = 0;
  for (const Matches& form : found.by_form) {
    const std::string orientation = name_of(form.orientation);
    for (const auto& [x, y] : form.corners.some_cells(most - count)) {
      ++count;
      if (as_json) {
        listed.push_back(Json{{"x", x}, {"y", y}, {"orientation", orientation}, {"phase", form.phase}});
      } else {
        rows.push_back({orientation, form.phase.to_string(), x.to_string(), y.to_string()});
      }
    }
  }
  if (rows.size() > 1) report.say("\n" + table(rows));
  if (found.count > count && most > 0) report.say("(and " + with_commas(found.count - count) + " more)");
  report.add("matches", std::move(listed), "");
}

int search(const Arguments& arguments) {
  const bool changes = arguments.has("--replace") || arguments.has("--remove");
  if (arguments.has("--replace") && arguments.has("--remove"))
    throw InputError("give --replace or --remove, not both");
  if (changes && !arguments.has("--output"))
    throw InputError("--replace and --remove need -o, to say where the result goes");
  const unsigned listed = arguments.number("--list", 0, 1'000'000).value_or(10);
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  const Pattern needle = session.load(arguments.text("NEEDLE"));
  const Pattern nothing = session.universe().from_cells({});
  const Pattern replacement =
      arguments.has("--replace") ? session.load(arguments.text("--replace")) : nothing;
  session.prepare_output(input);
  const FindOptions options{arguments.has("--any-orientation"), arguments.has("--any-phase"),
                            arguments.number("--margin", 0, 64).value_or(1), session.control(input.pattern)};
  const Found found = find(input.pattern, needle, options);
  check_room_for_list(session.universe().stats(), std::min<BigInt>(found.count, listed),
                      arguments.has("--json"));
  if (arguments.has("--output")) {
    const Pattern changed = replace(input.pattern, found, needle, replacement, options.control);
    session.write(changes ? changed : input.pattern - changed);
  }
  Report report;
  report.add("count", found.count);
  add_matches(report, found, listed, arguments.has("--json"));
  session.print(report);
  return found.count > 0 ? kDone : kAnsweredNo;
}

}  // namespace

Command find_command() {
  return {
      "find",
      "Count, locate or replace isolated copies of a small pattern; -o alone writes just the matches",
      {"ash.mc xq4_153 --any-orientation --any-phase", "ash.mc xs4_33 --replace xs4_252 -o tubs.mc"},
      file_argument() +
          Options{{"NEEDLE", "TEXT", "The pattern to find", Option::kRequired},
                  {"--any-orientation", "", "Also turned or mirrored"},
                  {"--any-phase", "", "In any phase of its period"},
                  {"--margin", "N", "How far round its cells a match must be clear (default: 1)"},
                  {"--list", "N", "List up to this many matches, by their top left corners (default: 10)"},
                  {"--replace", "TEXT", "Put this pattern in the place of each match"},
                  {"--remove", "", "Take the matches out"}} +
          output_options() + evolving_options(),
      search};
}

}  // namespace hashlife::cli
