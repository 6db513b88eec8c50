#include "hashlife/batch.hpp"

#include <map>
#include <sstream>

#include <fstream>
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using Task = BatchJob::Task;

std::vector<BatchItem> batch_items(const std::filesystem::path& path) {
  std::vector<BatchItem> items;
  for (const ItemSource source = stream_items(path); std::optional<BatchItem> item = source();)
    items.push_back(*item);
  return items;
}

std::vector<BatchItem> listed(const std::string& lines) {
  static const Scratch folder;
  if (!std::filesystem::exists(folder / "guns"))
    std::filesystem::copy(source_path("patterns/guns"), folder / "guns");
  std::ofstream(folder / "list") << lines;
  return batch_items(folder / "list");
}

std::string value_of(const BatchRow& row, const std::string& column) {
  return std::map<std::string, std::string>(row.values.begin(), row.values.end())[column];
}

TEST_CASE("a batch gives published answers, and an error row for each item that has none") {
  const auto items = listed(
      "# methuselahs\r\nb2o$2o$bo!\r\n\r\n  xq4_6frc\nmissing.rle\nnonsense\nguns/gosper-gun.rle\n[[1,1,1]]");
  REQUIRE(items.size() == 6);

  const auto settled = run_batch(items, {Task::kSettle, 1200});
  CHECK(value_of(settled[0], "lifespan") == "1103");
  CHECK(value_of(settled[0], "population") == "116");
  CHECK((settled[0].census.at(0).apgcode == "xs4_33" && settled[0].census.at(0).count == 8));
  CHECK(has(settled[2].error, "cannot open"));
  CHECK(has(settled[3].error, "no pattern"));
  CHECK(has(settled[4].error, "not settled within 1,200"));

  const auto periods = run_batch(items, {Task::kPeriod, 100});
  CHECK(has(periods[0].error, "no period up to 100"));
  CHECK(periods[1].item == "xq4_6frc");
  CHECK(value_of(periods[1], "speed") == "c/2 orthogonal");
  CHECK(value_of(periods[1], "name") == "LWSS");

  const BatchJob run{Task::kRun, parse_count("3e13")};
  const BatchRow gun = run_batch(items, run).at(4);
  CHECK(value_of(gun, "population") == "5000000000036");
  std::vector<std::string> columns;
  columns.reserve(gun.values.size());
  for (const auto& value : gun.values) columns.push_back(value.first);
  CHECK(columns == run.columns());
  CHECK(has(refusal([&] { run_batch(items, {Task::kRun}); }), "number of generations"));
}

TEST_CASE("an endless or oversized item does not hold up the rest") {
  const auto items = listed("2o$obo$b3o!\no!\n");
  BatchJob job{Task::kRun, 1'000'000'000, {.rule = Rule::parse("B2/S")}, 0.05};
  const auto rows = run_batch(items, job);
  CHECK(has(rows[0].error, "time limit of 0.05 s"));
  CHECK(value_of(rows[1], "population") == "0");

  job.item_seconds = 0;
  int asked = 0;
  CHECK_THROWS_AS(run_batch(items, job, {}, {[&] { return ++asked > 2; }}), Cancelled);
}

TEST_CASE("an item has all the memory if its share is too little" * needs_two_cores()) {
  Random random(3);
  const std::string large = Universe().from_cells(soup(random, {0, 0, 600, 600})).to_string();
  const std::vector<BatchItem> items{{"large", {}, large}, {"small", {}, kGlider}};
  const BatchJob job{Task::kRun, 1};
  int failures = 0;
  for (std::size_t memory = 32 << 10; memory < 4 << 20; memory *= 2) {
    const bool fits = run_batch(items, job, {{.threads = 1, .memory = memory}})[0].error.empty();
    failures += fits ? 0 : 1;
    CHECK(run_batch(items, job, {{.threads = 2, .memory = memory}})[0].error.empty() == fits);
  }
  CHECK((failures > 0 && failures < 7));
}

TEST_CASE("a folder gives its files by name, without hidden ones") {
  const Scratch folder;
  shell(folder, "mkdir sub .git && touch b.rle a.rle sub/c.rle My.rule .hidden .git/config");
  std::string names;
  for (const BatchItem& item : batch_items(folder.path())) names += item.name + " ";
  CHECK(names == "a.rle b.rle sub/c.rle ");
  CHECK(has(refusal([] { batch_items(source_path("patterns/guns/gosper-gun.rle")); }), "not a list"));
}

}  // namespace
}  // namespace hashlife::test
