#include <sstream>

#include "hashlife/batch.hpp"
#include "hashlife/soup.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

// Name, file and text. Names of files need not be UTF-8, so all three cross as bytes.
using Item = std::array<std::string, 3>;
using Row = std::tuple<Text, std::vector<std::pair<std::string, std::string>>,
                       std::vector<std::pair<std::string, BigInt>>, std::vector<Text>>;

BatchItem item_of(const Item& item) { return {item[0], item[1], item[2]}; }

auto items_for_python(const std::vector<BatchItem>& items) {
  return each_of(items, [](const BatchItem& item) {
    return std::tuple(Bytes{item.name}, Bytes{item.file}, Bytes{item.text});
  });
}

auto census_pairs(const std::vector<SoupRange>& ranges) {
  return each_of(ranges, [](SoupRange range) { return std::pair(range.start, range.end()); });
}

BatchJob job_of(const std::string& task, const std::optional<BigInt>& generations,
                const std::optional<Rule>& rule, const std::optional<std::string>& grid,
                double item_seconds) {
  return {BatchJob::task_named(task), generations, read_options(rule, grid), item_seconds};
}

void run_items(const BatchJob& job, const std::vector<Item>& items, unsigned threads, std::size_t memory,
               const std::function<void(std::size_t, Row)>& finished, const Control& control) {
  BatchOptions options{.threads = threads, .memory = memory};
  options.finished = [&](std::size_t position, const BatchRow& row) {
    const auto counts =
        each_of(row.census, [](const CensusEntry& entry) { return std::pair(entry.apgcode, entry.count); });
    finished(position, {Text{row.error}, row.values, counts, texts_of(row.notes)});
  };
  run_batch(each_of(items, item_of), job, options, control);
}

void extend(Census& census, std::uint64_t start, std::uint64_t count, unsigned threads, std::size_t memory,
            const std::function<void()>& grown, double seconds, const Control& control) {
  SoupOptions options{.threads = threads, .memory = memory, .checkpoint_seconds = seconds};
  if (grown) options.checkpoint = [&](const Census& /*census*/) { grown(); };
  extend_census(census, {start, count}, options, control);
}

void bind_census(py::module_& module) {
  py::class_<Census>(module, "Census")
      .def(py::init([](const std::string& seed, const Rule& rule, const std::string& symmetry,
                       std::uint64_t most_lifespan, std::uint64_t most_population) {
        return Census({seed, rule, symmetry, most_lifespan, most_population});
      }))
      .def_static("from_text", &Census::from_text)
      .def_static(
          "load", [](const std::string& path) { return Census::load(path); }, kUnlocked)
      .def("to_text", [](const Census& census) { return Bytes{census.to_text()}; })
      .def("copy", [](const Census& census) { return census; })
      .def("search",
           [](const Census& census) {
             const SoupSearch& search = census.search();
             return std::tuple(Bytes{search.seed}, search.rule, search.symmetry, search.most_lifespan,
                               search.most_population);
           })
      .def("soups", &Census::soups)
      .def("ranges", [](const Census& census) { return census_pairs(census.ranges()); })
      .def("unsettled", [](const Census& census) { return census_pairs(census.unsettled()); })
      .def("missing", [](const Census& census, std::uint64_t start,
                         std::uint64_t count) { return census_pairs(census.missing({start, count})); })
      .def("objects",
           [](const Census& census) {
             return each_of(census.objects(), [](const CensusObject& object) {
               return std::tuple(object.apgcode, object.count, object.samples);
             });
           })
      .def("longest_lived",
           [](const Census& census) {
             return each_of(census.longest_lived(),
                            [](LongLivedSoup soup) { return std::pair(soup.number, soup.lifespan); });
           })
      .def("merge", &Census::merge)
      .def("extend", extend, kUnlocked);
}

}  // namespace

void bind_searches(py::module_& module) {
  bind_census(module);
  module.def("make_soup", make_soup, kUnlocked);
  py::class_<BatchJob>(module, "BatchJob")
      .def(py::init(&job_of))
      .def("columns", &BatchJob::columns)
      .def(
          "key", [](const BatchJob& job, const Item& item) { return batch_key(item_of(item), job); },
          kUnlocked)
      .def("run", run_items, kUnlocked);
  module.def(
      "items_at", [](const std::string& path) { return items_for_python(batch_items(path)); }, kUnlocked);
  module.def("items_in", [](const std::string& text) {
    std::istringstream list(text);
    return items_for_python(batch_items(list));
  });
}

}  // namespace hashlife::python
