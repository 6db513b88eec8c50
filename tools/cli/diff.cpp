#include "cli/moves.hpp"
#include "hashlife/compare.hpp"

namespace hashlife::cli {
namespace {

void add_move(Report& report, const Move& move) {
  const std::string turn = move.orientation == Orientation{} ? "" : "--" + name_of(move.orientation) + " ";
  report.add(
      "move", Json{{"orientation", name_of(move.orientation)}, {"dx", move.shift.x}, {"dy", move.shift.y}},
      turn + "--shift " + move.shift.x.to_string() + "," + move.shift.y.to_string() + " maps A onto B");
}

int diff(const Arguments& arguments) {
  const auto allowed = static_cast<UpTo>(arguments.choice("--up-to", {"nothing", "shift", "symmetry"}));
  Session session(arguments);
  const Loaded a = session.read(arguments.text("A"));
  const Pattern b = session.load(arguments.text("B"));
  session.prepare_output(a);
  if (a.pattern.rule() != b.rule())
    session.note("the rules differ, " + a.pattern.rule().name() + " and " + b.rule().name() +
                 "; only cells are compared");

  const std::optional<Move> move = find_move(a.pattern, b, allowed);
  const Pattern laid_over = move                        ? b
                            : allowed == UpTo::kNothing ? a.pattern
                                                        : a.pattern.shifted(corner_shift(a.pattern, b));
  // Under the rule with more states, which can hold the cells of both.
  const Pattern differing = b.rule().states() > laid_over.rule().states() ? b ^ laid_over : laid_over ^ b;
  Report report;
  report.add("equal", move.has_value(), move ? "yes" : "NO");
  if (move && allowed != UpTo::kNothing) add_move(report, *move);
  if (!move) {
    if (allowed != UpTo::kNothing) report.say("With A shifted so that the corners of the bounds meet:");
    report.add("only_in_a", (laid_over - b).occupied().population());
    report.add("only_in_b", (b - laid_over).occupied().population());
    const bool many_states = differing.rule().many_states();
    if (many_states) report.add("in_other_states", (differing & laid_over & b).occupied().population());
    const Point cell = differing.occupied().some_cells(1).at(0);
    report.add("cell", Json(cell),
               text_of(cell) + (many_states ? " has state " + std::to_string(laid_over.state(cell)) +
                                                  " in A and " + std::to_string(b.state(cell)) + " in B"
                                : b.alive(cell) ? " is alive only in B"
                                                : " is alive only in A"));
  }
  session.write(differing.with_comments({}));
  session.print(report);
  return move ? kDone : kAnsweredNo;
}

}  // namespace

Command diff_command() {
  return {
      "diff",
      "Compare the cells of two patterns; -o writes those that differ",
      {"ours.mc theirs.mc -o differing.rle", "ours.mc theirs.rle --up-to symmetry"},
      Options{{"A", "TEXT", "A pattern", Option::kRequired},
              {"B", "TEXT", "Another", Option::kRequired},
              {"--up-to", "KIND", "Also accept a shift, or any symmetry and a shift: shift or symmetry"}} +
          output_options() + reading_options(),
      diff};
}

}  // namespace hashlife::cli
