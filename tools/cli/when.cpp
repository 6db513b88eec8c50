#include "hashlife/when.hpp"

#include "cli/long_run.hpp"
#include "cli/window.hpp"

namespace hashlife::cli {
namespace {

// In the order of `Condition::Kind`.
Options condition_options() {
  return {{"--touches", "X,Y,W,H", "A live cell is in this window"},
          {"--changes", "X,Y,W,H", "A cell in this window changes"},
          {"--leaves", "X,Y,W,H", "A live cell is outside this box"},
          {"--population-above", "N", "There are more than N live cells"},
          {"--population-below", "N", "There are fewer than N live cells"},
          {"--repeats", "", "The pattern starts to repeat, in place or moving: a computer halts"}};
}

Condition condition_of(const Arguments& arguments) {
  const Options options = condition_options();
  const auto is_given = [&](const Option& option) { return arguments.has(option.names); };
  if (std::ranges::count_if(options, is_given) != 1)
    throw InputError(
        "give one condition, such as --touches X,Y,W,H or --repeats (see 'hashlife when --help')");
  const auto given = std::ranges::find_if(options, is_given);
  Condition condition{static_cast<Condition::Kind>(given - options.begin())};
  if (given->value == "N") condition.population = arguments.count(given->names).value_or(0);
  if (given->value == "X,Y,W,H") condition.window = window_of(arguments, given->names).value_or(Rect{});
  return condition;
}

void add_events(Report& report, const std::vector<BigInt>& generations) {
  std::vector<std::vector<std::string>> rows{{"event", "generation", "gap"}};
  std::vector<BigInt> gaps;
  for (std::size_t i = 0; i < generations.size(); ++i) {
    if (i > 0) gaps.push_back(generations[i] - generations[i - 1]);
    rows.push_back({with_commas(i + 1), with_commas(generations[i]), i > 0 ? with_commas(gaps.back()) : "-"});
  }
  report.add("events", generations, "");
  report.add("gaps", gaps, "");
  if (!generations.empty()) report.say(table(rows, 0));
}

Report report_of_events(const Arguments& arguments, const std::vector<BigInt>& generations) {
  Report report;
  const bool lists = arguments.has("--events");
  report.add("generation", generations.empty() ? Json() : Json(generations[0]),
             lists || generations.empty() ? "" : with_commas(generations[0]));
  if (lists) add_events(report, generations);
  return report;
}

int wait_for_event(const Arguments& arguments) {
  const Condition condition = condition_of(arguments);
  const std::optional<BigInt> spacing = arguments.count("--bits");
  if (spacing && (!arguments.has("--events") || spacing->is_zero()))
    throw InputError("--bits takes a spacing of 1 or more, and needs --events");
  WhenOptions options{.events = arguments.number("--events", 1, kMostEvents).value_or(1)};
  Session session(arguments);
  const Loaded input = session.read(arguments.text("FILE"));
  const Pattern& start = input.pattern;
  const BigInt most = arguments.count("--max").value_or(condition.default_most(start));
  session.prepare_output(input);
  if (condition.is_stepwise(start))
    session.note("this can only be followed generation by generation; looking through " + with_commas(most) +
                 " at most");

  std::vector<BigInt> found;
  options.most = most;
  options.found = [&](const BigInt& generation) { found.push_back(generation); };
  options.looked = [&](const BigInt& generation) { session.reach(generation); };
  LongRun long_run(arguments, session, start, condition.name());
  std::optional<Period> period;
  std::optional<Pattern> then;
  try {
    long_run.run(start.generation() + most, [&](const Pattern& from, const Control& control) {
      options.resume = from;
      options.control = control;
      const Events events = when(start, condition, options);
      period = events.period;
      if (!found.empty() && arguments.has("--output")) then = events.first({control.should_stop});
      return events.before;
    });
    if (then) long_run.write(*then);
  } catch (const Error&) {
    if (!found.empty()) session.print(report_of_events(arguments, found));
    throw;
  }

  Report report = report_of_events(arguments, found);
  if (period) {
    report.add("kind", period->kind());
    report.add("period", period->period);
    report.add("dx", period->displacement.x, "");
    report.add("dy", period->displacement.y, "");
    if (!period->speed().empty()) report.add("speed", period->speed());
  }
  if (found.size() < options.events) {
    report.add("searched_to", start.generation() + most, "");
    report.say((found.empty() ? "not by generation " : "no more by generation ") +
               with_commas(start.generation() + most));
  }
  try {
    if (spacing) report.add("bits", as_bits(found, *spacing));
  } catch (const InputError&) {
    session.print(report);
    throw;
  }
  session.print(report);
  return found.empty() ? kAnsweredNo : kDone;
}

}  // namespace

Command when_command() {
  return {"when",
          "Find the exact generation at which something first happens",
          {"gosper-gun.rle --touches 1e15,0,1,2e15", "acorn.rle --leaves -100,-100,200,200 -o escape.rle",
           "gosper-gun.rle --touches 40,0,1,100 --events 20 --bits 30",
           "computer.mc --repeats --checkpoint run.mc -o halted.mc"},
          file_argument() + condition_options() +
              Options{{"--max", "N",
                       "Look through this many generations (default: 1e18, or 1e7 if they go one by one)"},
                      {"--events", "N", "List the first N events, and the gaps between them"},
                      {"--bits", "K", "Also show the events as bits, one for every K generations"}} +
              output_options() + checkpoint_options() + evolving_options(),
          wait_for_event};
}

}  // namespace hashlife::cli
