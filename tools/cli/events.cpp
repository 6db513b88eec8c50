// The commands that follow a pattern through time.

#include <iostream>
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
  Count most{this, "--max", "N",
             "Look through this many generations (default: 1e18, or 1e7 if they go one by one)"};
  Number events{this, "--events", "N", "List the first N events, and the gaps between them",
                from(1, kMostEvents)};
  Count bits{this, "--bits", "K", "Also show the events as bits, one for every K generations"};

  Condition condition() const {
    const Options kinds{&touches, &changes, &leaves,
                        &above,   &below,   &repeats};  // in the order of `Condition::Kind`
    const auto is_given = [](const Option* option) { return option->given(); };
    if (std::ranges::count_if(kinds, is_given) != 1)
      throw InputError(
          "give one condition, such as --touches X,Y,W,H or --repeats (see 'hashlife when --help')");
    return {static_cast<Condition::Kind>(std::ranges::find_if(kinds, is_given) - kinds.begin()),
            touches.value_or(changes.value_or(*leaves)), above.value_or(*below)};
  }

  Report report_of(const std::vector<BigInt>& found) const {
    Report report;
    report.add("generation", found.empty() ? Json() : Json(found[0]),
               events || found.empty() ? "" : with_commas(found[0]));
    if (!events) return report;
    Rows rows{{"event", "generation", "gap"}};
    std::vector<BigInt> gaps;
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (i > 0) gaps.push_back(found[i] - found[i - 1]);
      rows.push_back({with_commas(i + 1), with_commas(found[i]), i > 0 ? with_commas(gaps.back()) : "-"});
    }
    report.add("events", found, "");
    report.add("gaps", gaps, "");
    if (!found.empty()) report.say(table(rows, 0));
    return report;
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
    std::vector<BigInt> found;
    Events result{{}, start};
    try {
      std::optional<Pattern> then;
      keep(start, end, wanted.name(), [&](const Pattern& from, const Control& watch) {
        result =
            when(start, wanted,
                 {span, events.value_or(1), [&](const BigInt& generation) { found.push_back(generation); },
                  from, watch, [&](const BigInt& generation) { reach(generation); }});
        if (!found.empty() && output_) then = result.first({watch.should_stop});
        return result.before;
      });
      if (then) write_or_keep(*then);
    } catch (const Error&) {
      if (!found.empty()) print(report_of(found));
      throw;
    }
    Report report = report_of(found);
    report.add_all(record_of(result));
    if (found.size() < events.value_or(1)) {
      report.add("searched_to", end, "");
      report.say((found.empty() ? "not by generation " : "no more by generation ") + with_commas(end));
    }
    try {
      if (bits) report.add("bits", as_bits(found, *bits));
    } catch (const InputError&) {
      print(report);
      throw;
    }
    return print(report, !found.empty());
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
            "gosper-gun.rle --touches 40,0,1,100 --events 20 --bits 30",
            "computer.mc --repeats --checkpoint run.mc -o halted.mc"}},
          {"series",
           make<Series>,
           "Tabulate and plot population and bounds over time",
           {"acorn.rle --gens 6000 --plot acorn.svg > acorn.csv",
            "breeder.lif --gens 1e12 --log --plot growth.svg"}}};
}

}  // namespace hashlife::cli
