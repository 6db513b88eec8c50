#include "search/batch_judge.hpp"
#include <sstream>

#include <charconv>
#include "ash/quick_settle.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/json.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "search/batch_items.hpp"
#include "search/row_text.hpp"

namespace hashlife {
namespace {

using Task = BatchJob::Task;

struct RunRow : Summary {
  static const Fields<RunRow>& fields();
};

std::optional<BigInt> side_of(const Pattern& pattern, BigInt Rect::* side) {
  const std::optional<Rect> box = pattern.bounds();
  return box ? std::optional(*box.*side) : std::nullopt;
}

DESCRIBE(RunRow, {},
         {{GET(std::optional<Summary>(it)), 0},
          {"x", GET(side_of(it.pattern, &Rect::x))},
          {"y", GET(side_of(it.pattern, &Rect::y))},
          {"width", GET(side_of(it.pattern, &Rect::width))},
          {"height", GET(side_of(it.pattern, &Rect::height))}})

// Stored rows depend on these, so a new field does not become a column by itself.
std::vector<Description::Field> columns_of(const Description& result, std::string_view names) {
  std::vector<Description::Field> columns{{{"rule"}, "str"}};
  for (const std::string_view name : words(names)) columns.push_back(result.fields[result.place_of(name)]);
  return columns;
}

Record answer(const Pattern& start, const BatchJob& job) {
  if (job.task == Task::kRun) return record_of(RunRow{start.advance(job.generations.value_or(0))});
  if (job.task == Task::kIdentify) {
    const Identity found = identify(start, {.most = job.generations});
    if (found.kind == "unknown") throw Error(found.sentence);
    return record_of(found);
  }
  const BigInt most =
      job.generations.value_or(job.task == Task::kPeriod ? kDefaultMostPeriod : kDefaultMostLifespan);
  if (job.task == Task::kPeriod) {
    if (const std::optional<Period> found = find_period(start, most)) return record_of(with_facts(*found));
    throw Error("no period up to " + with_commas(most) + ", setting in within as many generations");
  }
  if (const std::optional<Settled> settled = settle(start, most)) return record_of(*settled);
  throw Error("not settled within " + with_commas(most) + " generations");
}

class BatchJudge : public Search::Judge {
 public:
  BatchJudge(const BatchJob& job, UniverseOptions resources) : job_(job), resources_(std::move(resources)) {}

  void judge(std::uint64_t unit, const BatchItem& item) override {
    // The universe is kept from one small item to the next, with what it has learnt.
    constexpr std::size_t kMostKept = std::size_t{8} << 20;
    if (!universe_ || Access(*universe_).budget().used() > std::min(kMostKept, resources_.memory / 8))
      universe_.emplace(resources_);
    try {
      add(unit, row_for(item, *universe_));
    } catch (const Cancelled&) {
      Control{resources_.should_stop}.check();
      std::ostringstream seconds;
      seconds << job_.item_seconds;
      give_up(unit, item, "not finished within the time limit of " + seconds.str() + " s");
    } catch (const MemoryError&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw MemoryError("out of memory");
    } catch (const std::exception& cause) {
      give_up(unit, item, cause.what());
    }
  }

  void give_up(std::uint64_t unit, const BatchItem& /*item*/, const std::string& cause) override {
    add(unit, {.error = cause});
  }

  std::string report() override { return std::exchange(piece_, {}); }

 private:
  void add(std::uint64_t unit, const BatchRow& row) {
    for (const std::string& field : {std::to_string(unit), row.error, census_text(row.census),
                                     std::to_string(row.values.size()), std::to_string(row.notes.size())})
      add_field(field);
    for (const auto& [column, text] : row.values) {
      add_field(column);
      add_field(text);
    }
    for (const std::string& note : row.notes) add_field(note);
  }

  // Its length comes first, so it may hold any bytes.
  void add_field(std::string_view text) {
    piece_.append(std::to_string(text.size())).append(":").append(text);
  }

  BatchRow row_for(const BatchItem& item, const Universe& universe) const {
    const StopScope limit(universe, [this, clock = Stopwatch()] {
      return job_.item_seconds > 0 && clock.seconds() > job_.item_seconds;
    });
    if (const auto cells = job_.task == Task::kSettle ? plain_cells(item, job_.read) : std::nullopt) {
      const Rule rule = job_.read.rule.value_or(Rule());
      const BigInt most = job_.generations.value_or(kDefaultMostLifespan);
      if (const auto end = settle_quickly(universe, rule, *cells, most); end && end->lifespan <= most)
        return {.values = {{"rule", rule.name()},
                           {"lifespan", std::to_string(end->lifespan)},
                           {"population", std::to_string(end->ash.size())}},
                .census = end->census};
    }
    const Loaded input = read_item(universe, item, job_.read);
    const Record result = answer(input.pattern, job_);
    BatchRow row{.values = {{"rule", input.pattern.rule().name()}}, .notes = input.notes};
    for (const Description::Field& column : std::span(job_.fields()).subspan(1))
      put(row, column, result[column.name()]);
    return row;
  }

  const BatchJob& job_;
  UniverseOptions resources_;
  std::optional<Universe> universe_;
  std::string piece_;
};

}  // namespace

Task BatchJob::task_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"run", "period", "settle", "identify"};
  const auto found = std::ranges::find(kNames, name);
  if (found != kNames.end()) return static_cast<Task>(found - kNames.begin());
  throw InputError("a batch can do run, period, settle or identify, not " + in_quotes(name));
}

const std::vector<Description::Field>& BatchJob::fields() const {
  static const std::array all{
      columns_of(RunRow::fields(), "generation population x y width height digest"),
      columns_of(PeriodFacts::fields(), "kind period dx dy speed from population apgcode name"),
      columns_of(Settled::fields(), "lifespan population census"),
      columns_of(Identity::fields(),
                 "kind period dx dy speed from apgcode name output min_rule max_rule sentence census")};
  return all.at(static_cast<std::size_t>(task));
}

std::vector<std::string> BatchJob::columns() const {
  std::vector<std::string> names = each(fields(), GET(it.name()));
  std::erase(names, "census");
  return names;
}

std::vector<std::pair<std::size_t, BatchRow>> rows_of_piece(std::string_view piece) {
  const auto number = [](std::string_view text) {
    return static_cast<std::size_t>(parse_integer(text).low_bits());
  };
  const auto field = [&] {
    std::size_t size = 0;
    const std::size_t start =
        std::from_chars(piece.data(), piece.data() + piece.size(), size).ptr - piece.data() + 1;
    if (start == 1 || start > piece.size() || size > piece.size() - start)
      throw InputError("the piece is damaged");
    const std::string_view text = piece.substr(start, size);
    piece.remove_prefix(start + size);
    return std::string(text);
  };
  std::vector<std::pair<std::size_t, BatchRow>> rows;
  while (!piece.empty()) {
    BatchRow& row = rows.emplace_back(number(field()), BatchRow()).second;
    row.error = field();
    row.census = parse_census(field());
    const std::size_t values = number(field());
    const std::size_t notes = number(field());
    while (row.values.size() < values) {
      std::string column = field();
      row.values.emplace_back(std::move(column), field());
    }
    while (row.notes.size() < notes) row.notes.push_back(field());
  }
  return rows;
}

std::unique_ptr<Search::Judge> batch_judge(const BatchJob& job, const UniverseOptions& resources) {
  return std::make_unique<BatchJudge>(job, resources);
}

}  // namespace hashlife
