// The commands that describe, convert and compare files.

#include "cli/session.hpp"
#include "hashlife/compare.hpp"

namespace hashlife::cli {
namespace {

struct Info : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};

  int work() override {
    constexpr std::size_t kShown = 10;
    const Loaded input = read(*file);
    Report report(input);
    describe(report, input.pattern);
    const std::vector<std::string>& comments = input.pattern.comments();
    report.add("comments", comments, "");
    for (std::size_t i = 0; i < std::min(comments.size(), kShown); ++i) report.say(printable(comments[i]));
    if (comments.size() > kShown)
      report.say("(and " + std::to_string(comments.size() - kShown) +
                 " more comment lines; --json has them all)");
    return print(report);
  }
};

struct Convert : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};

  Convert() { output_.times = kRequired; }
  int work() override { return deliver(begin(*file)); }
};

struct Diff : Producer {
  Text first{this, "A", "TEXT", "A pattern", kRequired};
  Text second{this, "B", "TEXT", "Another", kRequired};
  Number up_to{this, "--up-to", "KIND", "Also accept a shift, or any symmetry and a shift: shift or symmetry",
               one_of({"nothing", "shift", "symmetry"})};

  int work() override {
    const auto allowed = static_cast<UpTo>(*up_to);
    const Pattern given = begin(*first);
    const Pattern b = load(*second);
    if (given.rule() != b.rule())
      note("the rules differ, " + given.rule().name() + " and " + b.rule().name() +
           "; only cells are compared");
    const std::optional<Move> move = find_move(given, b, allowed);
    const Pattern a = move ? b : allowed == UpTo::kNothing ? given : given.shifted(corner_shift(given, b));
    // Under the rule with more states, which can hold the cells of both.
    const Pattern differing = b.rule().states() > a.rule().states() ? b ^ a : a ^ b;
    Report report;
    report.add("equal", move.has_value());
    if (move && allowed != UpTo::kNothing) {
      const std::string turn =
          move->orientation == Orientation{} ? "" : "--" + name_of(move->orientation) + " ";
      report.add(
          "move", *move,
          turn + "--shift " + move->shift.x.to_string() + "," + move->shift.y.to_string() + " maps A onto B");
    }
    if (!move) {
      if (allowed != UpTo::kNothing) report.say("With A shifted so that the corners of the bounds meet:");
      report.add("only_in_a", (a - b).occupied().population());
      report.add("only_in_b", (b - a).occupied().population());
      const bool many_states = differing.rule().many_states();
      if (many_states) report.add("in_other_states", (differing & a & b).occupied().population());
      const Point cell = differing.occupied().some_cells(1).at(0);
      report.add("cell", cell,
                 text_of(cell) + (many_states ? " has state " + std::to_string(a.state(cell)) + " in A and " +
                                                    std::to_string(b.state(cell)) + " in B"
                                  : b.alive(cell) ? " is alive only in B"
                                                  : " is alive only in A"));
    }
    write(differing.with_comments({}));
    return print(report, move.has_value());
  }
};

}  // namespace

Entries file_commands() {
  return {{"info", make<Info>, "Describe a pattern file", {"caterpillar.mc.gz", "xq4_153 --json"}},
          {"convert",
           make<Convert>,
           "Write a pattern in another format",
           {"caterpillar.rle -o caterpillar.mc.gz", "xq4_153 -o - --format cells"}},
          {"diff",
           make<Diff>,
           "Compare the cells of two patterns; -o writes those that differ",
           {"ours.mc theirs.mc -o differing.rle", "ours.mc theirs.rle --up-to symmetry"}}};
}

}  // namespace hashlife::cli
