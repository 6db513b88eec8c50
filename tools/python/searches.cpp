#include <sstream>
#include <tuple>
#include <variant>

#include "hashlife/batch.hpp"
#include "hashlife/soup.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

// Name, file and text. Names of files need not be UTF-8, so all cross as bytes. Items and rows are tuples
// because they are pickled on their way to a cluster and back.
using Item = std::array<std::string, 3>;
using Row = std::tuple<Text, Text, std::vector<std::pair<std::string, std::string>>,
                       std::vector<std::pair<std::string, BigInt>>, std::vector<Text>>;

BatchItem item_of(const Item& item) { return {item[0], item[1], item[2]}; }

auto item_for_python(const BatchItem& item) {
  return std::tuple(Bytes{item.name}, Bytes{item.file}, Bytes{item.text});
}

Row row_for_python(const BatchRow& row) {
  return {Text{row.item}, Text{row.error}, row.values,
          each_of(row.census, [](const CensusEntry& entry) { return std::pair(entry.apgcode, entry.count); }),
          texts_of(row.notes)};
}

BatchRow row_of(const Row& given) {
  const auto& [item, error, values, census, notes] = given;
  return {item.bytes, error.bytes, values,
          each_of(census, [](const auto& entry) { return CensusEntry{entry.first, "", entry.second}; }),
          each_of(notes, [](const Text& note) { return note.bytes; })};
}

// A batch that keeps its rows.
struct KeptBatch {
  KeptBatch(const BatchJob& job, const std::variant<std::string, std::vector<Item>>& items,
            const std::string& output, bool retry, std::size_t memory)
      : batch(items.index() == 0 ? stream_items(std::get<0>(items), output)
                                 : stream_items(each_of(std::get<1>(items), item_of)),
              job,
              RowOutput{.path = output,
                        .retry = retry,
                        .listener = [this](std::size_t at,
                                           const BatchRow& row) { rows[at] = row_for_python(row); }},
              memory) {}

  std::map<std::size_t, Row> rows;
  Batch batch;
};

auto census_pairs(const std::vector<SoupRange>& ranges) {
  return each_of(ranges, [](SoupRange range) { return std::pair(range.start, range.end()); });
}

BatchJob job_of(const std::string& task, const std::optional<BigInt>& generations,
                const std::optional<Rule>& rule, const std::optional<std::string>& grid,
                double item_seconds) {
  return {BatchJob::task_named(task), generations, read_options(rule, grid), item_seconds};
}

void extend(CensusKeeper& keeper, std::uint64_t start, std::uint64_t count, unsigned threads,
            std::size_t memory, const std::function<void(Census)>& progress, double seconds,
            const Control& control) {
  SoupOptions options{
      .threads = threads, .memory = memory, .checkpoint = progress, .checkpoint_seconds = seconds};
  keeper.extend({start, count}, options, control);
}

void bind_census(py::module_& module) {
  py::class_<SoupSearch>(module, "SoupSearch")
      .def(py::init<std::string, Rule, std::string, std::uint64_t, std::uint64_t>())
      .def_property_readonly("seed", [](const SoupSearch& search) { return Bytes{search.seed}; })
      .def_readonly("rule", &SoupSearch::rule)
      .def_readonly("symmetry", &SoupSearch::symmetry);
  HASHLIFE_RECORD(module, "CensusObject", CensusObject, apgcode, count, samples);
  HASHLIFE_RECORD(module, "LongLivedSoup", LongLivedSoup, number, lifespan);
  py::class_<Census>(module, "Census")
      .def(py::init<SoupSearch>())
      .def_static("from_text", &Census::from_text)
      .def_static(
          "load", [](const std::string& path) { return Census::load(path); }, kUnlocked)
      .def("to_text", [](const Census& census) { return Bytes{census.to_text()}; })
      .def("copy", [](const Census& census) { return census; })
      .def("search", &Census::search)
      .def("soups", &Census::soups)
      .def("ranges", [](const Census& census) { return census_pairs(census.ranges()); })
      .def("unsettled", [](const Census& census) { return census_pairs(census.unsettled()); })
      .def("out_of_memory", [](const Census& census) { return census_pairs(census.out_of_memory()); })
      .def("of_version_1", [](const Census& census) { return census_pairs(census.of_version_1()); })
      .def("missing", [](const Census& census, std::uint64_t start,
                         std::uint64_t count) { return census_pairs(census.missing({start, count})); })
      .def("objects", &Census::objects)
      .def("longest_lived", &Census::longest_lived)
      .def("merge", &Census::merge);
  py::class_<CensusKeeper>(module, "CensusKeeper")
      .def(py::init<std::string, SoupSearch, double>(), kUnlocked)
      .def("census", &CensusKeeper::census)
      .def("extend", extend, kUnlocked)
      .def("add", &CensusKeeper::add, kUnlocked)
      .def("save", &CensusKeeper::save, kUnlocked)
      .def("close", &CensusKeeper::close);
}

}  // namespace

void bind_searches(py::module_& module) {
  bind_census(module);
  module.def("make_soup", make_soup, kUnlocked);
  module.def("soup_of", soup_of, kUnlocked);
  py::class_<BatchJob>(module, "BatchJob")
      .def(py::init(&job_of))
      .def("columns", &BatchJob::columns)
      .def("has_census", &BatchJob::has_census);
  py::class_<KeptBatch>(module, "Batch")
      .def(py::init<BatchJob, std::variant<std::string, std::vector<Item>>, std::string, bool, std::size_t>(),
           kUnlocked)
      .def_readonly("rows", &KeptBatch::rows)
      .def(
          "run",
          [](KeptBatch& kept, unsigned threads, const Control& control) {
            kept.batch.run({threads}, control);
          },
          kUnlocked)
      .def(
          "next",
          [](KeptBatch& kept) {
            const auto next = kept.batch.next();
            return next ? std::optional(std::pair(next->first, item_for_python(next->second))) : std::nullopt;
          },
          kUnlocked)
      .def(
          "add",
          [](KeptBatch& kept, std::size_t position, const Row& row) {
            kept.batch.add(position, row_of(row));
          },
          kUnlocked)
      .def("finish", [](KeptBatch& kept) { kept.batch.finish(); }, kUnlocked);
  module.def("item_of_line", [](const std::string& line) {
    std::istringstream list(line);
    return item_for_python(batch_items(list).at(0));
  });
}

}  // namespace hashlife::python
