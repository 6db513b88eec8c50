#include "hashlife/recipe.hpp"

#include <boost/algorithm/string.hpp>
#include <map>

#include "base/text.hpp"
#include "engineering/flyer.hpp"
#include "hashlife/find.hpp"
#include "pattern/access.hpp"
#include "pattern/describe.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {
namespace {

constexpr int kFurthestLane = 1'000'000;
constexpr std::size_t kBytesPerRecipeShip = 1024;

// As it comes from a page or a script: with typographic minus signs and spaces, and perhaps as a list.
std::string plain_recipe(std::string_view text) {
  std::string plain = lower_case(text);
  for (const char* minus : {"\xE2\x88\x92", "\xE2\x80\x93"}) boost::replace_all(plain, minus, "-");
  for (const char* space : {"\xC2\xA0", "\xEF\xBB\xBF"}) boost::replace_all(plain, space, " ");
  return plain;
}

// A direction, and perhaps a lane and a timing.
struct LaneName {
  std::string direction;
  std::optional<BigInt> lane;
  std::optional<BigInt> timing;

  explicit LaneName(std::string_view given) {
    const std::string text = boost::to_upper_copy(plain_recipe(trimmed(given)), std::locale::classic());
    direction = text.substr(0, text.find_first_not_of("NESW"));
    const std::string rest = text.substr(direction.size());
    const std::size_t mark = rest.find('T');
    lane = BigInt::from_decimal(rest.substr(0, mark));
    if (mark != std::string::npos) timing = BigInt::from_decimal(rest.substr(mark + 1));
    constexpr std::array<std::string_view, 8> kWays{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    if (!text.empty() && (std::ranges::count(kWays, direction) == 0 || (!rest.empty() && !lane) ||
                          (mark != std::string::npos && !timing)))
      throw InputError(in_quotes(given) + " is not a direction or a lane, like NW, SE-3 or NW31T120");
  }

  bool holds(const Course& course) const {
    return (direction.empty() || course.direction() == direction) && (!lane || course.lane() == *lane);
  }
};

struct ShipInLane {
  Course course;
  const Matches* form;
  Point corner;
};

std::vector<Lane> lanes_among(const std::vector<ShipInLane>& ships) {
  std::map<std::pair<std::string, BigInt>, Lane> by_name;
  for (const ShipInLane& ship : ships)
    ++by_name.try_emplace({ship.course.direction(), ship.course.lane()}, Lane{ship.course})
          .first->second.ships;
  std::vector<Lane> lanes = each(by_name, GET(it.second));
  std::ranges::stable_sort(lanes, std::greater(), &Lane::ships);
  return lanes;
}

ShipRecipe recipe_among(const std::vector<ShipInLane>& ships, bool is_slow) {
  ShipRecipe recipe;
  const Course& first = ships[0].course;
  const auto offset = [](const Course& course) {
    return (course.travel.x.is_zero() ? course.middle.y : course.middle.x) % length_of(course.travel);
  };
  for (std::size_t i = 0; i < ships.size(); ++i) {
    const Course& course = ships[i].course;
    if (offset(course) != offset(first)) {
      throw InputError("the ships " + first.name() + " and " + course.name() +
                       " are not the same ship at two times, so no recipe can describe both");
    }
    if (is_slow) {
      recipe.shots.push_back(
          {engineering::salvo_lane(first.direction(), course.lane()).int64(), course.timing().is_odd()});
    } else if (i > 0) {
      recipe.gaps.push_back(course.timing() - ships[i - 1].course.timing());
    }
  }
  return recipe;
}

}  // namespace

ShipRecipe ShipRecipe::parse(std::string_view text) {
  const std::string plain = plain_recipe(text);
  ShipRecipe recipe;
  for (const std::string_view word : words(plain, " \t\r\n,;[]\"'")) {
    const bool is_shot = word[0] == 'e' || word[0] == 'o';
    const bool is_wait = word.size() > 2 && word[0] == '(' && word.back() == ')';
    const std::optional<BigInt> number =
        BigInt::from_decimal(is_wait ? word.substr(1, word.size() - 2) : word.substr(is_shot ? 1 : 0));
    if (!number) throw InputError(in_quotes(word) + " is neither a lane, like E5 or O-7, nor a gap, like 90");
    if (recipe.wait) throw InputError("a wait in brackets must come last in a recipe");
    if (is_shot ? !recipe.gaps.empty() : recipe.is_slow())
      throw InputError("the recipe mixes lanes with gaps, at " + in_quotes(word) +
                       "; every lane needs an E or an O");
    if (is_shot && number->abs() > kFurthestLane)
      throw InputError("a lane may be at most " + with_commas(kFurthestLane) + " from the middle");
    if (!is_shot && *number < (recipe.gaps.empty() ? 0 : 1))
      throw InputError(in_quotes(word) + " is no gap between ships; a lane needs an E or an O before it");
    if (is_shot) {
      recipe.shots.push_back({number->int64(), word[0] == 'o'});
    } else if (is_wait) {
      recipe.wait = number;
    } else {
      recipe.gaps.push_back(*number);
    }
  }
  if (!recipe.is_slow() && recipe.gaps.empty() && !recipe.wait) throw InputError("the recipe is empty");
  if (!recipe.gaps.empty() && recipe.gaps[0].is_zero()) recipe.gaps.erase(recipe.gaps.begin());
  if (recipe.ships() > kMostShips)
    throw InputError("a recipe may have up to " + with_commas(kMostShips) + " ships");
  return recipe;
}

Shot Shot::parse(std::string_view text) {
  const ShipRecipe recipe =
      ShipRecipe::parse((text.find_first_of("EeOo") == 0 ? "" : "E") + std::string(text));
  if (recipe.shots.size() != 1) throw InputError("expected one lane, like -3 or O-3");
  return recipe.shots[0];
}

std::string ShipRecipe::text() const {
  std::vector<std::string> parts = is_slow()
                                       ? each(shots, GET((it.is_odd ? "O" : "E") + std::to_string(it.lane)))
                                       : each(gaps, GET(it.to_string()));
  if (wait) parts.push_back("(" + wait->to_string() + ")");
  return parts.empty() ? "0" : boost::join(parts, is_slow() ? " " : ",");
}

LaneReading read_recipe(const Pattern& pattern, const RecipeOptions& options) {
  const LaneName wanted(options.lane);
  const Spots cells = engineering::ship_or_glider(options.ship);
  const Access access(pattern, options.control);
  const Rule rule = collisions::steady_rule(pattern.rule());
  const Pattern whole = as_two_state(pattern, "a recipe");
  collisions::SmallWorld world(pattern.universe(), rule);
  const engineering::Flyer flyer(cells, wanted.direction, world);
  const Found found = find(whole, pattern.universe().from_cells(points_of(flyer.motion().phases[0]), rule),
                           {.any_orientation = true, .any_phase = true});
  std::vector<ShipInLane> ships;
  Reservation room(access.budget());
  for (const Matches& form : found.by_form) {
    const std::optional<Course> course = form.course();
    if (!course || (!wanted.direction.empty() && course->direction() != wanted.direction)) continue;
    if (form.corners.population() + ships.size() > ShipRecipe::kMostShips) {
      throw InputError("there are over " + with_commas(ShipRecipe::kMostShips) +
                       " ships to look through; crop the pattern first");
    }
    with_store(pattern, [&](Store& /*store*/) {
      room.add(form.corners.population().low_bits() * kBytesPerRecipeShip);
    });
    for (const Point& corner : form.corners.cells()) {
      access.budget().tick();
      if (wanted.holds(course->moved(corner))) ships.push_back({course->moved(corner), &form, corner});
    }
  }
  std::ranges::stable_sort(ships, {}, [&](const ShipInLane& ship) {
    access.budget().tick();
    return engineering::arrival_of(ship.course);
  });
  LaneReading reading{lanes_among(ships), {}, {}, whole.cropped({})};
  if (ships.empty() || (wanted.direction.empty() && reading.lanes.size() > 1)) return reading;
  reading.recipe = recipe_among(ships, !wanted.direction.empty() && !wanted.lane);
  reading.first = ships[0].course;
  std::vector<Cell> taken;
  for (const ShipInLane& ship : ships) {
    access.budget().tick();
    for (const Point& cell : ship.form->shape.cells()) taken.push_back({cell + ship.corner});
  }
  reading.cells = with_cells(whole, taken);
  return reading;
}

Pattern build_recipe(const Pattern& like, const ShipRecipe& recipe, const RecipeOptions& options,
                     const BigInt& spacing) {
  const LaneName first(options.lane);
  if (recipe.is_slow() && first.lane)
    throw InputError("a slow salvo has lanes of its own, so give only its direction, like " +
                     first.direction);
  if (spacing < 1) throw InputError("the spacing must be 1 or more");
  const Spots ship = engineering::ship_or_glider(options.ship);
  const Access access(like, options.control);
  const Rule rule = collisions::steady_rule(like.rule());
  collisions::SmallWorld world(like.universe(), rule);
  const engineering::Flyer flyer(ship, first.direction, world);
  const Reservation room(access.budget(), recipe.ships() * ship.size() * kBytesPerRecipeShip / 4);
  const Object& motion = flyer.motion();
  const Point travel = point_of(motion.travel);
  std::vector<Point> cells;
  BigInt timing = first.timing.value_or(0);
  for (std::size_t i = 0; i < recipe.ships(); ++i) {
    access.budget().tick();
    if (!recipe.is_slow()) {
      flyer.place(first.lane.value_or(0), timing += i == 0 ? 0 : recipe.gaps[i - 1], cells);
      continue;
    }
    // On a diagonal, each lane further down crosses x = 0 further from the front.
    const auto [lane, is_odd] = recipe.shots[i];
    const bool is_diagonal = travel.x.abs() == travel.y.abs();
    timing = spacing * i - (is_diagonal ? BigInt(lane) * motion.period() / (length_of(travel) * 2) : 0);
    flyer.place(engineering::salvo_lane(flyer.direction(), lane),
                timing + (timing.is_odd() != is_odd ? 1 : 0), cells);
  }
  Pattern built = like.universe().from_cells(cells, rule);
  if (built.population() != cells.size() || built.advance(motion.period()) != built.shifted(travel)) {
    throw InputError("some ships of the recipe are so close that they would disturb each other" +
                     std::string(recipe.is_slow() ? "" : "; if these are lanes, each needs an E or an O"));
  }
  return built;
}

DESCRIBE(Lane, {"Lane", "The ships that share a direction and a lane.", Description::kTuple},
         {{"name", GET(it.first.direction() + it.first.lane().to_string()), "such as NW31"},
          {"ships", GET(it.ships), "how many"},
          {"first", GET(it.first), "the course of the one in front"}})

DESCRIBE(LaneReading, {"Recipe", "Ships that go one way, read off a pattern."},
         {{"ships", GET(it.recipe ? it.recipe->ships() : 0), "how many it has"},
          {"first", GET(it.first), "the course of the one in front"},
          {"recipe/text", GET(if_any(it.recipe ? it.recipe->text() : "")),
           "None if there are no ships, or several lanes to choose from"},
          {"gaps", GET(it.recipe ? it.recipe->gaps : std::vector<BigInt>()), "of a single channel", kDetail},
          {"/pattern", GET(it.cells), "its ships, where they are"},
          {"lanes", GET(it.lanes), "the fullest first", kDetail}})

}  // namespace hashlife
