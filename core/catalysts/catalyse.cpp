#include "hashlife/catalyse.hpp"

#include "catalysts/built_in.hpp"
#include "catalysts/explorer.hpp"
#include "catalysts/outcome.hpp"
#include "pattern/access.hpp"

namespace hashlife {
namespace catalysts {
namespace {

// Whatever engine was asked for, these patterns are run on tiles, by one thread.
collisions::SmallWorld world_for_catalysts(UniverseOptions resources, const Rule& rule) {
  resources.threads = 1;
  resources.engine = EngineKind::kAuto;
  return {Universe(resources), rule};
}

class CatalystJudge : public Search::Judge {
 public:
  CatalystJudge(const Problem& problem, const Catalyses& blank, const UniverseOptions& resources)
      : blank_(blank),
        found_(blank),
        world_(world_for_catalysts(resources, problem.rule)),
        explorer_(problem, world_),
        outcomes_(problem, world_) {}

  void judge(std::uint64_t unit, const BatchItem& /*item*/) override {
    const Access access(world_.universe());
    Reservation memory(world_.budget());
    std::set<Catalysis> results;
    explorer_.explore(unit, [&](std::span<const Placement> placed, int recovered) {
      std::optional<Catalysis> result = outcomes_.of(placed, recovered);
      if (!result) return;
      memory.add(result->bytes());
      results.insert(std::move(*result));
    });
    found_.results.merge(results);
    found_.done.add({unit, 1});
  }

  void give_up(std::uint64_t /*unit*/, const BatchItem& /*item*/, const std::string& cause) override {
    throw MemoryError(cause);
  }

  std::string report() override { return std::exchange(found_, blank_).to_text(); }

 private:
  const Catalyses& blank_;
  Catalyses found_;
  collisions::SmallWorld world_;
  Explorer explorer_;
  Outcomes outcomes_;
};

}  // namespace
}  // namespace catalysts

bool Catalyst::is_built_in(std::string_view name) { return catalysts::built_in_named(name) != nullptr; }

Between CatalystJob::up_to(std::string_view text) {
  const Between range = Between::parse(text);
  return {text.find("..") == std::string_view::npos ? 0 : range.least, range.most};
}

struct CatalystSearch::Plan {
  Plan(const CatalystJob& job, const UniverseOptions& resources)
      : world(catalysts::world_for_catalysts(resources, catalysts::rule_of_job(job))), problem(job, world) {}

  collisions::SmallWorld world;  // its budget is for the results
  catalysts::Problem problem;
  Reservation kept{world.budget()};
  Catalyses blank;
};

CatalystSearch::CatalystSearch(const CatalystJob& job, SearchOptions options)
    : SearchFor({}, std::move(options)) {
  options_.resources.memory /= 2;
  plan_ = std::make_unique<Plan>(job, options_.resources);
  const catalysts::Problem& problem = plan_->problem;
  const collisions::Screen trial(problem.products, plan_->world);
  result_ = plan_->blank = {problem.rule, problem.name(), problem.is_quick,
                            catalysts::Explorer(problem, plan_->world).units()};
  resume();
  // Neighbouring units are of about one size, so each run of them is dealt one to a part.
  const auto is_in_part = [part = options_.part, parts = options_.parts](std::uint64_t unit) {
    return (unit % parts + unit / parts) % parts == part;
  };
  source_ = {Ranges({0, result_.units}).without(result_.done), nullptr, 1,
             std::min(0.1, options_.seconds_between_saves), is_in_part};
}

CatalystSearch::~CatalystSearch() = default;

std::unique_ptr<Search::Judge> CatalystSearch::new_judge(const UniverseOptions& resources) const {
  return std::make_unique<catalysts::CatalystJudge>(plan_->problem, plan_->blank, resources);
}

void CatalystSearch::merge(Catalyses piece) {
  try {
    plan_->kept.add(piece.bytes());
  } catch (const MemoryError&) {
    throw MemoryError("out of memory after keeping " + with_commas(result_.results.size()) +
                      " results; a narrower filter keeps fewer");
  }
  result_.merge(std::move(piece));
}

Catalyses catalyse(const CatalystJob& job, SearchOptions options, const Control& control) {
  options.resources.should_stop = control.should_stop;
  CatalystSearch whole(job, std::move(options));
  whole.run(control);
  return std::move(whole).result();
}

}  // namespace hashlife
