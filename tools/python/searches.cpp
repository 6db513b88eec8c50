#include <tuple>
#include "hashlife/batch.hpp"
#include "hashlife/catalyse.hpp"
#include "hashlife/rule_space.hpp"
#include "hashlife/salvo.hpp"
#include "hashlife/soup.hpp"
#include "hashlife/spark.hpp"
#include "hashlife/sweep.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

// Name, file and text. Names of files need not be UTF-8, so all cross as bytes.
using Item = std::array<std::string, 3>;
using Items = std::variant<std::string, std::vector<Item>>;

BatchItem item_of(const Item& item) { return {item[0], item[1], item[2]}; }
auto item_for_python(const BatchItem& item) {
  return std::tuple(Bytes{item.name}, Bytes{item.file}, Bytes{item.text});
}

ItemSource source_of(const Items& items, const SearchOptions& options) {
  return items.index() == 0 ? stream_items(std::get<0>(items), options.file)
                            : stream_items(each_of(std::get<1>(items), item_of));
}

SearchOptions search_options(unsigned threads, std::size_t memory, const std::string& file, double seconds,
                             std::uint64_t part, std::uint64_t parts, const Control& control) {
  return {
      {.threads = threads, .memory = memory, .should_stop = control.should_stop}, file, seconds, part, parts};
}

void run_search(Search& search, const Control& control, const std::function<void()>& report) {
  constexpr std::chrono::seconds kBetweenReports(2);
  auto last = std::chrono::steady_clock::now();
  search.run({[&] {
    if (report && std::chrono::steady_clock::now() - last >= kBetweenReports) {
      report();
      last = std::chrono::steady_clock::now();
    }
    return control.should_stop();
  }});
}

auto next_lot(Search& search, std::uint64_t most) {
  const std::optional<Search::Lot> lot = search.next(most);
  return lot ? std::optional(
                   std::tuple(lot->units.start, lot->units.count, each_of(lot->items, item_for_python)))
             : std::nullopt;
}

Bytes work_on(const Search& search, std::uint64_t start, std::uint64_t count, const std::vector<Item>& given,
              const std::string& failure) {
  const std::vector<BatchItem> items = each_of(given, item_of);
  return {search.work({{start, count}, {items.begin(), items.end()}}, {}, failure)};
}

class KeptBatch : public Batch {
 public:
  KeptBatch(const Items& items, const SearchOptions& options, const std::string& task,
            const std::optional<BigInt>& generations, const std::optional<Rule>& rule,
            const std::optional<std::string>& grid, double item_seconds, bool retry)
      : Batch(source_of(items, options),
              {BatchJob::task_named(task), generations, read_options(rule, grid), item_seconds}, options,
              {{}, retry, [this](std::size_t position, const BatchRow& row) { rows_[position] = row; }}),
        columns_(BatchJob{BatchJob::task_named(task)}.fields()) {}

  Value so_far() const {
    return each_of(rows_, [&](const auto& entry) {
      const BatchRow& row = entry.second;
      Named<Value> fields{{"item", row.item}};
      for (const Description::Field& column : columns_) fields.emplace_back(column.name(), row.value(column));
      fields.emplace_back("notes", value_of(row.notes));
      fields.emplace_back("error", row.error.empty() ? Value() : row.error);
      return Value(fields);
    });
  }

 private:
  const std::vector<Description::Field>& columns_;
  std::map<std::size_t, BatchRow> rows_;
};

template <class Result>
auto bind_saved(py::module_& module) {
  const auto field = [](const Result& all, const std::string& name) {
    return Result::fields().value(all, Result::fields().place_of(name, Audience::kPython), Audience::kPython);
  };
  const auto merged = [](Result sum, const Result& other) {
    sum.merge(other);
    return sum;
  };
  return Bound<Result>(module, Result::fields().name.c_str())
      .add_static("from_text", Result::from_text)
      .add_static("load", [](const std::string& path) { return Result::load(path); })
      .add("save", [](const Result& all, const std::string& path) { all.save(path); })
      .add("to_text", [](const Result& all) { return Bytes{all.to_text()}; })
      .add("field", field)
      .add("merged", merged);
}

auto first_results(std::vector<const Finding*> first, const Rule& rule, std::size_t most) {
  first.resize(std::min(first.size(), most));
  return each_of(first,
                 [&](const Finding* finding) { return std::pair(finding->rle, finding->caption(rule)); });
}

SweepJob sweep_job(const std::optional<Rule>& rule, std::uint64_t most_lifespan,
                   std::uint64_t most_population, const std::vector<std::string>& wanted, bool clean,
                   const std::string& target, Between ships_out, Between lifespan, bool index,
                   const std::optional<CollisionPlan>& plan) {
  return {{.rule = rule},  most_lifespan,
          most_population, {wanted, clean, Sieve::target_named(target), ships_out, lifespan},
          index,           plan};
}

void bind_catalysts(py::module_& module) {
  bind_saved<Catalyses>(module)
      .add("first", [](const Catalyses& all,
                       std::size_t most) { return first_results(all.findings(), all.rule, most); })
      .add("laid_out", [](const Catalyses& all, const Universe& universe) {
        return laid_out(universe, all.rule, all.findings());
      });
  using Limit = std::optional<unsigned>;
  py::class_<Catalyst>(module, "Catalyst")
      .def(py::init<std::string, Limit, Limit>())
      .def(py::init<Pattern, Limit, Limit>());
  py::class_<Sieve>(module, "Sieve")
      .def(py::init([](const std::vector<std::string>& wanted, bool clean, Between ships_out) {
        return Sieve{.wanted = wanted, .clean = clean, .ships_out = ships_out};
      }));
  py::class_<CatalystJob>(module, "CatalystJob")
      .def(py::init<Pattern, std::vector<Catalyst>, unsigned, Between, Limit, Limit, Limit, unsigned, Between,
                    std::optional<Rect>, std::optional<Pattern>, std::optional<Point>, std::optional<Between>,
                    Sieve, bool>())
      .def_static("up_to", &CatalystJob::up_to);
  Bound<CatalystSearch, Search>(module, "CatalystSearch").add("so_far", &CatalystSearch::so_far);
  add(module, "catalyse", [](const CatalystJob& job, const SearchOptions& options) {
    return std::make_unique<CatalystSearch>(job, options);
  });
}

}  // namespace

void bind_searches(py::module_& module) {
  py::class_<SearchOptions>(module, "SearchOptions").def(py::init(&search_options));
  Bound<Search>(module, "Search")
      .add("run", run_search)
      .add("next", next_lot)
      .add("work", work_on)
      .add("add", &Search::add)
      .add("finish", &Search::finish);
  module.def("item_of_line", [](const std::string& line) { return item_for_python(item_of_line(line)); });

  Bound<KeptBatch, Search>(module, "Batch")
      .add("so_far", &KeptBatch::so_far)
      .def(py::init<Items, SearchOptions, std::string, std::optional<BigInt>, std::optional<Rule>,
                    std::optional<std::string>, double, bool>(),
           kUnlocked);

  bind_saved<RuleSpace>(module);
  bind_saved<Census>(module);
  py::class_<SoupSearch>(module, "SoupSearch")
      .def(py::init<std::string, Rule, std::string, std::uint64_t, std::uint64_t>());
  Bound<Soups, Search>(module, "Soups").add("so_far", &Soups::so_far);
  add(module, "soups",
      [](const SoupSearch& search, std::uint64_t start, std::uint64_t count, const SearchOptions& options) {
        return std::make_unique<Soups>(search, Range{start, count}, options);
      });
  add(module, "make_soup", make_soup);
  add(module, "soup_of", soup_of);

  bind_saved<Salvos>(module).add("laid_out", [](const Salvos& all, const Universe& universe) {
    return laid_out(universe, all.rule, all.results());
  });
  py::class_<SalvoJob>(module, "SalvoJob")
      .def(
          py::init<Pattern, std::optional<Pattern>, unsigned, std::optional<Point>, std::vector<std::string>,
                   bool, bool, std::optional<unsigned>, std::optional<bool>, unsigned, unsigned, unsigned>());
  Bound<SalvoSearch, Search>(module, "SalvoSearch").add("so_far", &SalvoSearch::so_far);
  add(module, "salvo_search", [](const SalvoJob& job, const SearchOptions& options) {
    return std::make_unique<SalvoSearch>(job, options);
  });

  bind_saved<Findings>(module)
      .add("first",
           [](const Findings& all, std::size_t most) { return first_results(all.results(), all.rule, most); })
      .add("laid_out", [](const Findings& all, const Universe& universe) {
        return laid_out(universe, all.rule, all.results());
      });
  py::class_<Between>(module, "Between").def(py::init(&Between::parse));
  py::class_<CollisionPlan>(module, "CollisionPlan")
      .def(py::init<unsigned, std::vector<Pattern>, std::optional<Pattern>, Between,
                    std::optional<Between>>());
  py::class_<SweepJob>(module, "SweepJob").def(py::init(&sweep_job));
  Bound<Sweep, Search>(module, "Sweep").add("so_far", &Sweep::so_far);
  add(module, "sweep", [](const SweepJob& job, const Items& items, const SearchOptions& options) {
    return std::make_unique<Sweep>(job, source_of(items, options), options);
  });
  bind_catalysts(module);
  add(module, "find_spark", [](const Pattern& spark, const std::string& index, const Control& control) {
    const SparkSources found = find_spark(spark, index, control);
    return Value(std::vector{described(found.sources), described(found.is_complete)});
  });
}

}  // namespace hashlife::python
