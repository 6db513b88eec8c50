// The commands that follow a pattern through time.

#include <iostream>
#include "cli/event_list.hpp"
#include "cli/long_run.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/when.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

struct When : LongRun {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Window touches{this, "--touches", "X,Y,W,H", "A live cell is in this window"};
  Window changes{this, "--changes", "X,Y,W,H", "A cell in this window changes"};
  Window leaves{this, "--leaves", "X,Y,W,H", "A live cell is outside this box"};
  Count above{this, "--population-above", "N", "There are more than N live cells"};
  Count below{this, "--population-below", "N", "There are fewer than N live cells"};
  Flag repeats{this, "--repeats", "The pattern starts to repeat, in place or moving: a computer halts"};
  Text appears{this, "--appears", "PATTERN", "A copy of this is there, with no other cell touching it"};
  Flag any_orientation{this, "--any-orientation", "With --appears: also turned or mirrored"};
  Flag any_phase{this, "--any-phase", "With --appears: in any phase of its period"};
  Window within{this, "--within", "X,Y,W,H", "With --appears: wholly inside this window"};
  Count most{this, "--max", "N",
             "Look through this many generations (default: 1e18; one by one, 1e7; for --appears, 1e5)"};
  Number events{this, "--events", "N", "List the first N events, and the gaps between them",
                from(1, kMostEvents)};
  Count bits{this, "--bits", "K", "Also show the events as bits, one for every K generations"};
  std::optional<EventList> list;
  BigInt first;
  std::size_t count = 0;
  std::size_t flushed = 0;

  Condition condition() {
    const Options kinds{&touches, &changes, &leaves, &above,
                        &below,   &repeats, &appears};  // in the order of `Condition::Kind`
    const auto is_given = [](const Option* option) { return option->given(); };
    if (std::ranges::count_if(kinds, is_given) != 1)
      throw InputError(
          "give one condition, such as --touches X,Y,W,H or --repeats (see 'hashlife when --help')");
    if (!appears) refuse({&any_orientation, &any_phase, &within}, "goes only with --appears");
    return {static_cast<Condition::Kind>(std::ranges::find_if(kinds, is_given) - kinds.begin()),
            touches.value_or(changes.value_or(leaves.value_or(*within))),
            above.value_or(*below),
            appears ? std::optional(load(*appears)) : std::nullopt,
            any_orientation.given(),
            any_phase.given()};
  }

  // When the pattern has standard output, JSON goes to standard error, and a summary nowhere.
  std::ostream& listing() {
    static std::ostream nowhere(nullptr);
    return *output_ != "-" ? std::cout : json_ ? std::cerr : nowhere;
  }

  void found(const BigInt& generation) {
    if (count++ == 0) first = generation;
    if (!list) return;
    clear();
    list->add(generation);
    if (!std::cout) throw WriteError("cannot write to standard output");
  }

  // `result` is null if the search was stopped.
  void conclude(const Events* result, const BigInt& end) {
    Report report;
    if (!list)
      report.add("generation", count == 0 ? Json() : Json(first), count == 0 ? "" : with_commas(first));
    if (result != nullptr) report.add_all(record_of(*result));
    if (result != nullptr && count < events.value_or(1)) {
      report.add("searched_to", end, "");
      if (result->no_more) {
        report.say(count == 0 ? "never: it is proved not to happen"
                              : "no more: it is proved not to happen again");
      } else {
        report.say((count == 0 ? "not by generation " : "no more by generation ") + with_commas(end));
      }
    }
    clear();
    if (list) return list->finish(report);
    print(report);
  }

  int work() override {
    const Condition wanted = condition();
    if (bits && (!events || *bits == 0))
      throw InputError("--bits takes a spacing of 1 or more, and needs --events");
    const Pattern start = begin(*file);
    const BigInt span = most.value_or(wanted.default_most(start));
    const BigInt end = start.generation() + span;
    if (wanted.is_stepwise(start))
      note("this can only be followed generation by generation; looking through " + with_commas(span) +
           " at most");
    if (events) list.emplace(listing(), json_.given(), *events, bits.if_given());
    const auto looked = [&](const BigInt& generation) {
      reach(generation);
      if (std::exchange(flushed, count) != count) std::cout.flush();
    };
    Events result{{}, start};
    try {
      std::optional<Pattern> then;
      keep(start, end, wanted.name(), [&](const Pattern& from, const Control& watch) {
        result = when(start, wanted,
                      {span, events.value_or(1), [&](const BigInt& generation) { found(generation); }, from,
                       watch, looked, false});
        if (count > 0 && output_) then = result.first({watch.should_stop});
        return result.before;
      });
      if (then) write_or_keep(*then);
    } catch (const Error&) {
      if (count > 0) conclude(nullptr, end);
      throw;
    }
    conclude(&result, end);
    if (list && !list->fault().empty()) throw InputError(list->fault());
    return count > 0 ? kDone : kAnsweredNo;
  }
};

// The rows are streamed, so that a series of any length takes no memory and one that is stopped keeps what it
// has.
struct Series : Session {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Count gens{this, "--gens", "N", "How far to go", kRequired};
  Count every{this, "--every", "K", "Generations between rows (default: 1)"};
  Flag log{this, "--log", "Ten rows to each factor of ten instead"};
  Window window{this, "--window", "X,Y,W,H", "Count only the cells in this rectangle"};
  Text plot{this, "--plot", "FILE", "Draw the population and its growth exponent as SVG"};
  Text output{this, "-o,--output", "FILE", "Write the CSV here (default: standard output)"};
  std::optional<OutputFile> out;
  std::string text;

  void add(const Sample& sample, bool is_first) {
    if (json_) {
      text.append(is_first ? "" : ",").append(json_of(sample).dump());
    } else {
      text.append(sample.generation.to_string()).append(",").append(sample.population.to_string());
      for (const auto part : {&Rect::x, &Rect::y, &Rect::width, &Rect::height})
        text.append(",").append(sample.bounds ? (*sample.bounds.*part).to_string() : "");
      text += '\n';
    }
    if (text.size() >= 1 << 14) flush();
  }

  void flush() {
    if (out) out->write(text);
    if (!out && !(std::cout << text << std::flush)) throw WriteError("cannot write to standard output");
    text.clear();
  }

  void finish(const std::optional<double>& exponent) {
    clear();
    if (json_) text += R"(],"exponent":)" + json_of(exponent).dump() + "}\n";
    flush();
    if (out) out->commit();
  }

  int work() override {
    refuse_both(every, log);
    if (*plot == "-" && output.value_or("-") == "-")
      throw InputError("the plot and the table cannot both go to standard output");
    const Pattern start = load(*file);
    if (plot && *plot != "-") OutputFile::check(*plot);
    const SeriesOptions how{every.value_or(1), log.given(), control(start, start.generation() + *gens),
                            window.if_given()};
    const platform::DeferSignals defer;
    if (output.value_or("-") != "-") out.emplace(*output);
    text = json_ ? R"({"samples":[)" : "generation,population,x,y,width,height\n";
    GrowthPlot growth(start.generation(), *gens, how.logarithmic);
    try {
      series(start, *gens, how, [&](const Sample& sample) {
        reach(sample.generation);
        add(sample, sample.generation == start.generation());
        if (plot || json_) growth.add(sample);
      });
    } catch (const Cancelled&) {
      finish(std::nullopt);
      throw;
    } catch (const MemoryError&) {
      finish(std::nullopt);
      throw;
    }
    finish(growth.exponent());
    const std::string name = *file == "-" ? "Population" : std::filesystem::path(*file).filename().string();
    if (plot) write_file(*plot, growth.svg(start.title(name)));
    return kDone;
  }
};

}  // namespace

Entries event_commands() {
  return {{"when",
           make<When>,
           "Find the exact generation at which something first happens",
           {"gosper-gun.rle --touches 1e15,0,1,2e15", "acorn.rle --leaves -100,-100,200,200 -o escape.rle",
            "acorn.rle --appears xq4_153 --any-orientation --any-phase",
            "gosper-gun.rle --touches 40,0,1,100 --events 20 --bits 30",
            "computer.mc --repeats --checkpoint run.mc -o halted.mc"}},
          {"series",
           make<Series>,
           "Tabulate and plot population and bounds over time",
           {"acorn.rle --gens 6000 --plot acorn.svg > acorn.csv",
            "breeder.lif --gens 1e12 --log --plot growth.svg"}}};
}

}  // namespace hashlife::cli
