// A breadth-first search over targets. A level holds the targets that so many ships can make and no fewer.
// They are grouped by shape, since a shot does the same to a shape wherever it lies.
//
// The levels grow some tens of times with each ship, so all but the last two are quick, and are made at the
// start. Each shape of the last one made is a unit. Many units lead to the same shapes, so a judge remembers
// which last shots at them are of any use; few are.

#include <set>

#include "engineering/salvo_runner.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife::engineering {

// The shots that leave a shape, by how far it is moved.
using SalvoOrigins = std::map<Spot, std::vector<Shot>>;
using SalvoLevel = std::map<std::vector<Spots>, SalvoOrigins>;  // by phases
using SalvoPlaces = std::map<std::vector<Spots>, std::set<Spot>>;

constexpr std::size_t kBytesPerSalvoTarget = 256;
// A reaction is given up if it grows to this many times the largest target.
constexpr std::uint64_t kSalvoGrowth = 8;
constexpr std::uint64_t kSmallestSalvoTarget = 32;

std::size_t bytes_of_phases(const std::vector<Spots>& phases) {
  return kBytesPerSalvoTarget + phases.size() * phases[0].size() * sizeof(Spot);
}

// A job, in a form that belongs to no universe.
struct SalvoTerms {
  explicit SalvoTerms(const SalvoJob& given)
      : job(given),
        rule(collisions::steady_rule(given.target.rule())),
        target(collisions::listed_cells(as_two_state(given.target, "a salvo"))),
        ship(ship_or_glider(given.ship)),
        sieve{given.wanted, given.clean || given.move || given.wanted.empty()} {
    if (job.most < 1 || job.most > SalvoJob::kMostShips)
      throw InputError("a search takes from 1 to " + std::to_string(SalvoJob::kMostShips) + " ships");
    if (job.colour > 1U) throw InputError("a colour is 0 or 1");
    if (job.period != 1 && job.period != 2) throw InputError("the period of a slow salvo is 1 or 2");
    if (job.move || job.wanted.empty())
      sieve.target = job.move == Point() ? Sieve::Target::kStays : Sieve::Target::kMoves;
  }

  // A move alone has one outcome, and a table of moves is of every cost.
  bool keeps_all() const { return job.wanted.empty() ? !job.move : job.keeps_all; }

  std::string name() const {
    std::string text = "target " + rle_of(target) + ", up to " + std::to_string(job.most) + " of " +
                       rle_of(ship) + collisions::name_of(sieve);
    if (job.move) text += ", move " + job.move->x.to_string() + "," + job.move->y.to_string();
    if (job.colour) text += ", colour " + std::to_string(*job.colour);
    if (job.is_odd) text += *job.is_odd ? ", parity O" : ", parity E";
    text += std::string(keeps_all() ? ", all" : "") + ", period " + std::to_string(job.period) + ", max " +
            std::to_string(job.most_lifespan) + ", max population " + std::to_string(job.most_population);
    std::ranges::replace_if(text, GET(it == '\t' || it == '\n' || it == '\r'), ' ');
    return text;
  }

  SalvoJob job;
  Rule rule;
  Spots target;
  Spots ship;
  Sieve sieve;
};

class SalvoExplorer {
 public:
  // Recipes that have not yet been run as a whole, by outcome.
  using Leads = Salvos;

  SalvoExplorer(const SalvoTerms& terms, const UniverseOptions& resources)
      : job_(terms.job),
        runner_(Universe(resources), terms.rule, terms.target, terms.ship),
        screen_(terms.sieve, runner_.world()),
        limits_{job_.most_lifespan, ~std::uint64_t{0},
                kSalvoGrowth * std::max({std::uint64_t{job_.most_population},
                                         std::uint64_t{terms.target.size()}, kSmallestSalvoTarget})},
        remembered_(budget()) {
    if (screen_.wants_label())
      throw InputError("a salvo can only be sought for still lifes, oscillators and ships");
  }

  Budget& budget() { return runner_.world().budget(); }

  SalvoLevel first_level() {
    const auto [phases, offset] = homed(runner_.target());
    return {{phases, {{offset, {}}}}};
  }

  // Tries every shot at a shape. What they leave goes into `next`, unless it has been `seen`.
  void advance(const SalvoLevel::value_type& from, const SalvoPlaces& seen, SalvoLevel& next,
               Reservation& room, Leads& leads) {
    for_each_shot(from.first, [&](Shot shot, const std::optional<Object>& left) {
      if (const std::optional<Hit> hit = hit_of(shot, left)) follow(*hit, from.second, leads);
      if (!left || runner_.ships_out() > 0 || left->period() > job_.period || left->phases[0].empty() ||
          std::max(left->phases[0].size(), left->phases.back().size()) > job_.most_population)
        return;
      const auto [phases, offset] = homed(*left);
      const auto old = seen.find(phases);
      for (const auto& [origin, shots] : from.second) {
        if (old != seen.end() && old->second.contains(origin + offset)) continue;
        const auto [entry, is_new] = next.try_emplace(phases);
        room.add(is_new ? 2 * bytes_of_phases(phases) : kBytesPerSalvoTarget);
        entry->second.try_emplace(origin + offset, extended(shots, shot, origin));
      }
    });
  }

  // The same, where the shot is the last.
  void finish(const SalvoLevel::value_type& from, Leads& leads) {
    if (remembered_.bytes() > budget().limit() / 4) {
      last_hits_.clear();
      remembered_ = Reservation(budget());
    }
    auto known = last_hits_.find(from.first);
    if (known == last_hits_.end()) {
      std::vector<Hit> hits;
      for_each_shot(from.first, [&](Shot shot, const std::optional<Object>& left) {
        if (std::optional<Hit> hit = hit_of(shot, left)) hits.push_back(std::move(*hit));
      });
      remembered_.add((1 + 4 * hits.size()) * bytes_of_phases(from.first));
      known = last_hits_.emplace(from.first, std::move(hits)).first;
    }
    for (const Hit& hit : known->second) follow(hit, from.second, leads);
  }

  // Runs each lead that would improve on what is `known`, as a whole.
  void confirm(Leads& leads, const Salvos& known) {
    std::erase_if(leads.kept, [&](const auto& lead) {
      return !known.would_keep(lead.first, lead.second.number, lead.second.name);
    });
    for (auto& [outcome, salvo] : leads.kept)
      salvo = runner_.run(ShipRecipe::parse(salvo.name), {}, SalvoOptions().most_lifespan);
  }

 private:
  // A shot whose census is right, measured from the shape that it is fired at.
  struct Hit {
    Shot shot;
    collisions::Counts census;
    Spots ash;
    Spots still;  // the least phase of what stays
    std::vector<Course> ships;
  };

  // Moved to about (0,0), and how far it was from there. Where colour matters the move keeps it.
  std::pair<std::vector<Spots>, Spot> homed(const Object& target) const {
    Spot offset = place_of(target.phases[0][0]);
    if (job_.colour && runner_.lane_of(offset) % 2 != 0) offset += spot_at(0, 1);
    return {each(target.phases, [&](const Spots& phase) { return moved(phase, -offset); }), offset};
  }

  std::vector<Shot> extended(std::vector<Shot> shots, Shot shot, Spot origin) const {
    shots.push_back({shot.lane + runner_.lane_of(origin), shot.is_odd});
    return shots;
  }

  // Calls visit(shot, what stays) for each that hits it and settles.
  template <class Visit>
  void for_each_shot(const std::vector<Spots>& phases, const Visit& visit) {
    const Object target{phases};
    const auto [least, most] = runner_.lanes_near(target);
    for (const bool is_odd : {false, true}) {
      if (job_.is_odd ? is_odd != *job_.is_odd : is_odd && phases.size() == 1) continue;
      for (std::int64_t lane = least; lane <= most; ++lane) {
        budget().check();
        const Shot shot{lane, is_odd};
        if ((job_.colour && (lane % 2 != 0) != (*job_.colour != 0)) || !runner_.fire(target, shot, limits_))
          continue;
        const std::optional<Object> left = runner_.remains();
        if (!left || left->phases != phases || !runner_.has_passed(shot)) visit(shot, left);
      }
    }
  }

  std::optional<Hit> hit_of(Shot shot, const std::optional<Object>& left) {
    const Object& target = runner_.target();
    if (job_.wanted.empty() && (!left || runner_.ships_out() > 0 || left->period() != target.period() ||
                                (left->phases[0].size() != target.phases[0].size() &&
                                 left->phases[0].size() != target.phases.back().size())))
      return std::nullopt;
    Hit hit{shot, runner_.census()};
    if (!screen_.may_pass(hit.census, target.phases[0])) return std::nullopt;
    hit.ash = runner_.ash();
    hit.still = runner_.least_phase_left();
    hit.ships = runner_.courses();
    return hit;
  }

  void follow(const Hit& hit, const SalvoOrigins& origins, Leads& leads) {
    for (const auto& [origin, shots] : origins) {
      const Spots ash = moved(hit.ash, origin);
      Finding lead{.number = shots.size() + 1, .lifespan = 0};
      lead.move = screen_.move_of(runner_.target().phases[0], hit.census, ash, 0);
      if (!screen_.passes(lead, ash) ||
          (job_.move && (!lead.move || *job_.move != Point{lead.move->first, lead.move->second})))
        continue;
      const Spots still = moved(hit.still, origin);
      const Box box = Box::round(still);
      std::string outcome =
          std::to_string(box.left) + "," + std::to_string(box.top) + " " + rle_of(shape_of(still));
      for (const Course& ship : hit.ships)
        outcome += " " + ship.direction() + ship.moved(point_of(origin)).lane().to_string();
      lead.name = ShipRecipe{extended(shots, hit.shot, origin)}.text();
      leads.keep(outcome, std::move(lead));
    }
  }

  const SalvoJob& job_;
  SalvoRunner runner_;
  collisions::Screen screen_;
  Settler::Limits limits_;
  std::map<std::vector<Spots>, std::vector<Hit>> last_hits_;
  Reservation remembered_;
};

// The levels that are made at the start.
struct SalvoStems {
  SalvoStems(const SalvoJob& job, const UniverseOptions& resources)
      : terms(job),
        explorer(terms, resources),
        room(explorer.budget()),
        blank{terms.rule, terms.name(), terms.keeps_all()},
        found(blank),
        level(explorer.first_level()) {
    for (; !level.empty(); ++ships) {
      for (const auto& [phases, origins] : level) {
        for (const auto& [offset, shots] : origins) seen[phases].insert(offset);
      }
      if (ships + 2 >= job.most) break;
      SalvoLevel next;
      for (const auto& shape : level) explorer.advance(shape, seen, next, room, found);
      level = found.keeps_all || found.kept.empty() ? std::move(next) : SalvoLevel();
    }
    explorer.confirm(found, blank);
    units = each(level, GET(&it));
    found.units = blank.units = units.size();
  }

  SalvoTerms terms;
  SalvoExplorer explorer;
  Reservation room;
  Salvos blank;
  Salvos found;
  SalvoPlaces seen;
  SalvoLevel level;
  unsigned ships = 0;  // that make the targets of `level`
  std::vector<const SalvoLevel::value_type*> units;
};

class SalvoJudge : public Search::Judge {
 public:
  SalvoJudge(const SalvoStems& stems, const UniverseOptions& resources)
      : stems_(stems), explorer_(stems.terms, resources), piece_(stems.blank), known_(stems.found) {}

  void judge(std::uint64_t unit, const BatchItem& /*item*/) override {
    Salvos leads = stems_.blank;
    SalvoLevel next;
    Reservation room(explorer_.budget());
    explorer_.advance(*stems_.units.at(unit), stems_.seen, next, room, leads);
    const std::uint64_t last = stems_.ships + 2;
    if (last <= stems_.terms.job.most && leads.would_keep("", last, "") && known_.would_keep("", last, "")) {
      for (const auto& shape : next) explorer_.finish(shape, leads);
    }
    explorer_.confirm(leads, known_);
    for (const auto& [outcome, salvo] : leads.kept) known_.keep(outcome, {salvo.number, salvo.name});
    leads.done.add({unit, 1});
    piece_.merge(std::move(leads));
  }

  void give_up(std::uint64_t /*unit*/, const BatchItem& /*item*/, const std::string& cause) override {
    throw MemoryError(cause);
  }

  std::string report() override { return std::exchange(piece_, stems_.blank).to_text(); }

 private:
  const SalvoStems& stems_;
  SalvoExplorer explorer_;
  Salvos piece_;
  Salvos known_;  // all that it has reported, and what was found at the start
};

}  // namespace hashlife::engineering

namespace hashlife {

struct SalvoSearch::Plan {
  Plan(const SalvoJob& job, const UniverseOptions& resources)
      : stems(job, resources), budget(resources.memory) {}

  engineering::SalvoStems stems;
  Budget budget;  // for what is kept
  Reservation kept{budget};
};

SalvoSearch::SalvoSearch(const SalvoJob& job, SearchOptions options) : SearchFor({}, std::move(options)) {
  const std::size_t quarter = options_.resources.memory / 4;
  UniverseOptions own = options_.resources;
  own.threads = 1;
  own.memory = quarter;
  options_.resources.memory = 2 * quarter;
  plan_ = std::make_unique<Plan>(job, own);
  result_ = plan_->stems.found;
  resume();
  const auto is_in_part = [this](std::uint64_t unit) { return unit % options_.parts == options_.part; };
  source_ = {Ranges({0, result_.units}).without(result_.done), nullptr, 1,
             std::min(0.1, options_.seconds_between_saves), is_in_part};
}

SalvoSearch::~SalvoSearch() = default;

std::unique_ptr<Search::Judge> SalvoSearch::new_judge(const UniverseOptions& resources) const {
  UniverseOptions own = resources;
  own.threads = 1;
  return std::make_unique<engineering::SalvoJudge>(plan_->stems, own);
}

void SalvoSearch::merge(Salvos piece) {
  std::erase_if(piece.kept, [&](const auto& salvo) {
    return !result_.would_keep(salvo.first, salvo.second.number, salvo.second.name);
  });
  plan_->kept.add(piece.bytes());
  result_.merge(std::move(piece));
}

Salvos search_salvos(const SalvoJob& job, SearchOptions options, const Control& control) {
  options.resources.should_stop = control.should_stop;
  SalvoSearch whole(job, std::move(options));
  whole.run(control);
  return std::move(whole).result();
}

}  // namespace hashlife
