#include "hashlife/series.hpp"

#include <iostream>

#include "cli/session.hpp"
#include "cli/window.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/error.hpp"
#include "platform/terminal.hpp"

namespace hashlife::cli {
namespace {

// Streams the rows, so that a series of any length takes no memory and one that is stopped keeps what it has.
class Rows {
 public:
  explicit Rows(const Arguments& arguments) : as_json_(arguments.has("--json")) {
    if (arguments.text("--output", "-") != "-") file_.emplace(arguments.text("--output"));
    text_ = as_json_ ? R"({"samples":[)" : "generation,population,x,y,width,height\n";
  }

  void add(const Sample& sample) {
    if (as_json_) {
      if (std::exchange(started_, true)) text_ += ',';
      text_ += Json{{"generation", sample.generation},
                    {"population", sample.population},
                    {"bounds", or_null(sample.bounds)}}
                   .dump();
    } else {
      text_.append(sample.generation.to_string()).append(",").append(sample.population.to_string());
      for (const auto part : {&Rect::x, &Rect::y, &Rect::width, &Rect::height}) {
        text_ += ',';
        if (sample.bounds) text_ += ((*sample.bounds).*part).to_string();
      }
      text_ += '\n';
    }
    if (text_.size() >= kBufferBytes) flush();
  }

  void finish(const std::optional<double>& exponent) {
    if (as_json_) text_ += R"(],"exponent":)" + or_null(exponent).dump() + "}\n";
    flush();
    if (file_) file_->commit();
  }

 private:
  static constexpr std::size_t kBufferBytes = 1 << 14;

  void flush() {
    if (file_) {
      file_->write(text_);
    } else if (!(std::cout << text_ << std::flush)) {
      throw WriteError("cannot write to standard output");
    }
    text_.clear();
  }

  bool as_json_;
  bool started_ = false;
  std::optional<OutputFile> file_;
  std::string text_;
};

int sample(const Arguments& arguments) {
  if (arguments.has("--every") && arguments.has("--log")) throw InputError("give --every or --log, not both");
  const std::string plot_path = arguments.text("--plot");
  if (plot_path == "-" && arguments.text("--output", "-") == "-")
    throw InputError("the plot and the table cannot both go to standard output");
  const BigInt generations = arguments.count("--gens").value_or(0);
  const std::optional<Rect> window = window_of(arguments, "--window");
  Session session(arguments);
  const Pattern start = session.load(arguments.text("FILE"));
  if (arguments.has("--plot") && plot_path != "-") OutputFile::check(plot_path);
  const SeriesOptions options{arguments.count("--every").value_or(1), arguments.has("--log"),
                              session.control(start, start.generation() + generations), window};
  const platform::DeferSignals defer;
  Rows rows(arguments);
  GrowthPlot plot(start.generation(), generations, options.logarithmic);
  const bool fits = arguments.has("--plot") || arguments.has("--json");
  try {
    series(start, generations, options, [&](const Sample& taken) {
      session.reach(taken.generation);
      rows.add(taken);
      if (fits) plot.add(taken);
    });
  } catch (const Cancelled&) {
    rows.finish(std::nullopt);
    throw;
  } catch (const MemoryError&) {
    rows.finish(std::nullopt);
    throw;
  }
  session.clear();
  rows.finish(plot.exponent());
  const std::filesystem::path source = arguments.text("FILE");
  if (arguments.has("--plot"))
    session.write_file(plot_path,
                       plot.svg(start.title(source == "-" ? "Population" : source.filename().string())));
  return kDone;
}

}  // namespace

Command series_command() {
  return {"series",
          "Tabulate and plot population and bounds over time",
          {"acorn.rle --gens 6000 --plot acorn.svg > acorn.csv",
           "breeder.lif --gens 1e12 --log --plot growth.svg"},
          file_argument() +
              Options{{"--gens", "N", "How far to go", Option::kRequired},
                      {"--every", "K", "Generations between rows (default: 1)"},
                      {"--log", "", "Ten rows to each factor of ten instead"},
                      {"--window", "X,Y,W,H", "Count only the cells in this rectangle"},
                      {"--plot", "FILE", "Draw the population and its growth exponent as SVG"},
                      {"-o,--output", "FILE", "Write the CSV here (default: standard output)"}} +
              evolving_options(),
          sample};
}

}  // namespace hashlife::cli
