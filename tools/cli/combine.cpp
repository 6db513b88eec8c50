#include "cli/moves.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

int combine(const Arguments& arguments) {
  const std::size_t operation = arguments.choice("--op", {"union", "intersection", "difference", "xor"});
  if (arguments.all("FILE").size() < 2)
    throw InputError("give two patterns or more (see 'hashlife combine --help')");
  Session session(arguments);
  std::vector<Pattern> parts;
  for (const auto& [name, value] : arguments.in_order()) {
    if (name == "FILE") {
      const Loaded input = session.read(value);
      if (parts.empty()) session.prepare_output(input);
      parts.push_back(input.pattern);
    } else if (name == "--phase" || name == "--shift" || name == "--rotate" || name == "--flip") {
      if (parts.empty()) throw InputError(name + " acts on the pattern before it, and there is none");
      Pattern& part = parts.back();
      part = name == "--phase" ? part.advance(parse_count(value), session.control(part))
                               : moved_by(session, part, name, value).value_or(part);
    }
  }
  Pattern result = parts[0];
  for (const Pattern& part : std::span(parts).subspan(1)) {
    check_combinable(result, part);
    result = operation == 0   ? result | part
             : operation == 1 ? result & part
             : operation == 2 ? result - part
                              : result ^ part;
  }
  return session.deliver(result);
}

}  // namespace

Command combine_command() {
  return {"combine",
          "Join, intersect or subtract patterns; a move or phase acts on the pattern before it",
          {"glider.rle glider.rle --phase 2 --flip x --shift 20,0 -o crash.rle",
           "after.mc before.mc --op difference -o new.mc"},
          Options{{"FILE", "TEXT", "Two patterns or more; the first gives the generation, grid and comments",
                   Option::kRepeated},
                  {"--op", "NAME", "union (the default), intersection, difference or xor"},
                  {"--phase", "N", "Advance by N generations", Option::kRepeated}} +
              move_options() + output_options() + evolving_options(),
          combine};
}

}  // namespace hashlife::cli
