#include <tuple>
#include <variant>

#include "hashlife/spark.hpp"
#include "hashlife/sweep.hpp"
#include "hashlife/synthesis.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

using ListedItem = std::array<std::string, 3>;
using Ends = std::pair<std::uint64_t, std::uint64_t>;

std::vector<BatchItem> listed_items(const std::vector<ListedItem>& items) {
  return each_of(items, [](const ListedItem& item) { return BatchItem{item[0], item[1], item[2]}; });
}

Between between(Ends ends) { return {ends.first, ends.second}; }

std::vector<Text> sample_ids(const Findings::Tally& tally) {
  std::vector<Text> ids;
  ids.reserve(tally.samples.size());
  for (const auto& [number, id] : tally.samples) ids.push_back({id});
  return ids;
}

void bind_findings(py::module_& module) {
  HASHLIFE_RECORD(module, "Finding", Finding, rle, lifespan, move)
      .def("name", [](const Finding& finding) { return Text{finding.id()}; })
      .def("census", &Finding::census)
      .def("products", &Finding::products)
      .def("caption", &Finding::caption);
  HASHLIFE_RECORD(module, "Findings", Findings, rule, job, patterns, longest_lived)
      .def_static("from_text", &Findings::from_text, kUnlocked)
      .def_static(
          "load", [](const std::string& path) { return Findings::load(path); }, kUnlocked)
      .def(
          "save", [](const Findings& all, const std::string& path) { all.save(path); }, kUnlocked)
      .def(
          "to_text", [](const Findings& all) { return Bytes{all.to_text()}; }, kUnlocked)
      .def("is_complete", &Findings::is_complete)
      .def("census", &Findings::census)
      .def("samples",
           [](const Findings& all, const std::string& code) { return sample_ids(all.objects.at(code)); })
      .def("unsettled",
           [](const Findings& all) { return std::pair(all.unsettled.count, sample_ids(all.unsettled)); })
      .def("errors", [](const Findings& all) { return std::pair(all.errors.count, sample_ids(all.errors)); })
      .def("kept", [](const Findings& all) { return all.kept.size(); })
      .def("results",
           [](const Findings& all, std::size_t most) {
             std::vector<const Finding*> first = all.results();
             first.resize(std::min(first.size(), most));
             return each_of(first, [](const Finding* finding) { return *finding; });
           })
      .def(
          "laid_out",
          [](const Findings& all, const Universe& universe) {
            return laid_out(universe, all.rule, all.results());
          },
          kUnlocked)
      .def(
          "merged",
          [](Findings sum, const Findings& other) {
            sum.merge(other);
            return sum;
          },
          kUnlocked);
}

SweepJob sweep_job(const std::optional<Rule>& rule, std::uint64_t most_lifespan,
                   std::uint64_t most_population, const std::vector<std::string>& wanted, bool clean,
                   const std::string& target, Ends ships_out, Ends lifespan, bool index) {
  return {{.rule = rule},
          most_lifespan,
          most_population,
          {wanted, clean, Sieve::target_named(target), between(ships_out), between(lifespan)},
          index};
}

void set_collisions(SweepJob& job, unsigned gliders, const std::vector<Pattern>& ships,
                    const std::optional<Pattern>& target, Ends lanes, std::optional<Ends> timings) {
  job.collisions = {gliders, ships, target, between(lanes),
                    timings ? std::optional(between(*timings)) : std::nullopt};
}

std::unique_ptr<Sweep> new_sweep(const SweepJob& job,
                                 const std::variant<std::string, std::vector<ListedItem>>& items,
                                 const std::string& file, double seconds, Ends part, unsigned threads,
                                 std::size_t memory, const Control& control) {
  const Unlocked unlocked;
  return std::make_unique<Sweep>(job,
                                 items.index() == 0 ? stream_items(std::get<0>(items), file)
                                                    : stream_items(listed_items(std::get<1>(items))),
                                 SweepOptions{.threads = threads,
                                              .memory = memory,
                                              .file = file,
                                              .seconds_between_saves = seconds,
                                              .part = part.first,
                                              .parts = part.second},
                                 control);
}

auto next_lot(Sweep& sweep, std::uint64_t most) {
  const auto as_bytes = [](const BatchItem& item) {
    return std::tuple(Bytes{item.name}, Bytes{item.file}, Bytes{item.text});
  };
  const std::optional<Sweep::Lot> lot = sweep.next(most);
  return lot ? std::optional(std::tuple(lot->first, lot->count, each_of(lot->items, as_bytes)))
             : std::nullopt;
}

}  // namespace

void bind_collisions(py::module_& module) {
  bind_findings(module);
  module.def("parse_range", [](const std::string& text) {
    const Between range = Between::parse(text);
    return Ends(range.least, range.most);
  });
  py::class_<SweepJob>(module, "SweepJob").def(py::init(&sweep_job)).def("set_collisions", set_collisions);
  py::class_<Sweep>(module, "Sweep")
      .def(py::init(&new_sweep))
      .def("run", &Sweep::run, kUnlocked)
      .def("next", next_lot, kUnlocked)
      .def(
          "work",
          [](const Sweep& sweep, std::uint64_t first, std::uint64_t count,
             const std::vector<ListedItem>& items) {
            return sweep.work({first, count, listed_items(items)});
          },
          kUnlocked)
      .def("add", &Sweep::add, kUnlocked)
      .def("finish", &Sweep::finish, kUnlocked);
  HASHLIFE_RECORD(module, "SparkSource", SparkSource, finding, corner, generation);
  HASHLIFE_RECORD(module, "SparkSources", SparkSources, rule, is_complete, sources);
  module.def(
      "find_spark",
      [](const Pattern& spark, const std::string& index, const Control& control) {
        return find_spark(spark, index, control);
      },
      kUnlocked);
  HASHLIFE_RECORD(module, "RecipeClash", RecipeClash, ship, other, is_target, generations_ago);
  HASHLIFE_RECORD(module, "SynthesisCheck", SynthesisCheck, ships, gliders, cost, target, rewindable, clash,
                  product, apgcode, fault);
  module.def("check_synthesis", check_synthesis, kUnlocked);
}

}  // namespace hashlife::python
