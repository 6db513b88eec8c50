// Von Neumann's 29-state rule, and Nobili's and Hutton's extensions of it. Arrows carry pulses; confluent
// cells join, delay and fan them out; and a train of pulses into empty ground builds a new cell, by way of
// the sensitized states. Ordinary and special pulses destroy each other's arrows.
//
// Directions are 0 east, 1 north, 2 west and 3 south.

#include <mutex>

#include <bit>
#include <map>
#include "base/text.hpp"
#include "rule/decision_tree.hpp"
#include "rule/families/families.hpp"

namespace hashlife {
namespace {

enum class JvnKind : std::uint8_t { kPlain, kNobili, kHutton };

// An arrow is one of the first two, plus `kExcited` if it is, plus its direction.
constexpr unsigned kOrdinary = 9;
constexpr unsigned kSpecial = 17;
constexpr unsigned kExcited = 4;
constexpr unsigned kConfluent = 25;  // plus 1 if it is loaded, and 2 if it is firing
constexpr unsigned kCrossing = 28;   // plus 1 if it fires east and west, and 2 if north and south
constexpr std::array<std::uint8_t, 4> kPlaceTowards{5, 1, 3, 7};

constexpr bool is_arrow(unsigned state) { return state >= kOrdinary && state < kConfluent; }
constexpr bool is_special(unsigned arrow) { return arrow >= kSpecial; }
constexpr bool is_excited(unsigned arrow) { return (arrow - kOrdinary) % 8 >= kExcited; }
constexpr unsigned direction_of(unsigned arrow) { return (arrow - kOrdinary) % 4; }
// These two are about the neighbour on a side of some cell.
constexpr bool points_back(unsigned state, unsigned side) {
  return is_arrow(state) && direction_of(state) == (side + 2) % 4;
}
constexpr bool fires_back(unsigned state, unsigned side) {
  return state > kCrossing ? ((state - kCrossing) >> side % 2) % 2 == 1 : state >= kConfluent + 2;
}

// A cell, and what its neighbours do to it.
class JvnCell {
 public:
  explicit JvnCell(std::span<const std::uint8_t> block) : own_(block[4]) {
    for (unsigned side = 0; side < 4; ++side) see(block[kPlaceTowards[side]], side);
  }

  unsigned next(JvnKind kind) const {
    if (own_ >= kConfluent) return special_pulse_ ? 0 : confluent(kind);
    if (!is_arrow(own_)) return kind == JvnKind::kHutton ? built_relatively() : built();
    if (kind != JvnKind::kHutton) return arrow();
    return is_special(own_) ? huttons_special() : huttons_ordinary();
  }

 private:
  void see(unsigned state, unsigned side) {
    const bool is_front = is_arrow(own_) && direction_of(own_) == side;
    const unsigned bit = 1U << side;
    if (is_front) front_ = state;
    is_fed_ = is_fed_ || (!is_front && fires_back(state, side));
    if (!is_arrow(state)) return;
    (points_back(state, side) ? pointing_ : outlets_) |= bit;
    if (!points_back(state, side)) return;
    if (!is_special(state)) inputs_ |= bit;
    if (!is_excited(state)) return;
    excited_ |= bit;
    if (builder_ == 0 || direction_of(state) < direction_of(builder_)) builder_ = state;
    if (!is_front || is_special(state) != is_special(own_))
      (is_special(state) ? special_pulse_ : ordinary_pulse_) = true;
  }

  // Bit 0 for east or west, and bit 1 for north or south.
  static unsigned axes(unsigned sides) { return (sides | sides >> 2) % 4; }
  unsigned as_arrow(unsigned kind, bool excited) const {
    return kind + (excited ? kExcited : 0) + direction_of(own_);
  }

  unsigned built() const {
    constexpr std::array<unsigned, 18> kByBit{0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, 25, 9, 10};
    return kByBit[2 * own_ + (builder_ != 0 ? 1 : 0)];
  }

  unsigned built_relatively() const {
    if (builder_ == 0) return std::array{0U, 2U, 4U, 6U, 8U, 7U, 17U, 15U, 8U}[own_];
    const auto turned = [&](unsigned kind, unsigned turns) {
      return kind + (direction_of(builder_) + turns) % 4;
    };
    if (!ordinary_pulse_) {
      return std::array{turned(kOrdinary, 0),
                        2U,
                        4U,
                        6U,
                        8U,
                        turned(kOrdinary, 3),
                        turned(kSpecial, 1),
                        turned(kSpecial, 3),
                        turned(kOrdinary, 0)}[own_];
    }
    return std::array{1U,
                      3U,
                      5U,
                      7U,
                      turned(kOrdinary, 2),
                      turned(is_special(builder_) ? kConfluent : kSpecial, 0),
                      turned(kSpecial, 2),
                      kConfluent,
                      turned(kOrdinary, 1)}[own_];
  }

  unsigned arrow() const {
    if (is_special(own_)) return ordinary_pulse_ ? 0 : as_arrow(kSpecial, special_pulse_ || is_fed_);
    return special_pulse_ ? 0 : as_arrow(kOrdinary, ordinary_pulse_ || is_fed_);
  }

  // The arrow at the tip of an arm also writes, and withdraws, by what is in front of it.
  unsigned huttons_ordinary() const {
    const bool excited = is_excited(own_);
    const bool gets_pulse = ordinary_pulse_ || is_fed_;
    const bool withdraws =
        front_ == 8 || (front_ >= kSpecial && front_ < kSpecial + kExcited) || front_ == (excited ? 4 : 5);
    if (special_pulse_ || (gets_pulse && withdraws)) return 0;
    if (excited && front_ == 7) return gets_pulse ? 1 : 0;
    return !gets_pulse && excited && front_ <= 3 ? as_arrow(kSpecial, true) : arrow();
  }

  unsigned huttons_special() const {
    if (!is_excited(own_)) return arrow();
    if (front_ == 0) return as_arrow(kSpecial, special_pulse_);
    if (inputs_ == 0 || front_ >= kOrdinary) return arrow();
    if (front_ <= 4) return as_arrow(ordinary_pulse_ ? kOrdinary : kSpecial, true);
    return ordinary_pulse_ ? 0 : as_arrow(kOrdinary, false);
  }

  unsigned confluent(JvnKind kind) const {
    const bool crosses = kind == JvnKind::kNobili
                             ? axes(inputs_) == 3 && axes(outlets_) == 3
                             : own_ > kCrossing || (own_ == kConfluent && std::popcount(outlets_) == 2 &&
                                                    std::popcount(pointing_) == 2);
    const unsigned pulses = inputs_ & excited_;
    if (crosses && kind != JvnKind::kPlain) return pulses == 0 ? kConfluent : kCrossing + axes(pulses);
    const unsigned held = own_ > kCrossing ? kConfluent : own_;
    const bool is_loaded = inputs_ != 0 && pulses == inputs_;
    if (kind == JvnKind::kNobili && outlets_ == 0 && !is_loaded) return held;
    return kConfluent + (is_loaded ? 1 : 0) + (held - kConfluent) % 2 * 2;
  }

  unsigned own_;
  unsigned front_ = 0;
  unsigned builder_ = 0;  // of the excited arrows that point here, the one with the lowest direction
  // A bit for each side.
  unsigned pointing_ = 0;
  unsigned inputs_ = 0;   // those of them that are ordinary
  unsigned excited_ = 0;  // and those that are excited
  unsigned outlets_ = 0;  // the other arrows
  bool ordinary_pulse_ = false;
  bool special_pulse_ = false;
  bool is_fed_ = false;  // by a confluent cell
};

struct Jvn final : RuleModel {
  Jvn(JvnKind which, const char* canonical) : kind(which) {
    family = Rule::Family::kJvN;
    stepping = Stepping::kCellByCell;
    name = canonical;
    states = kind == JvnKind::kPlain ? 29 : 32;
    neighbours = kEdgeNeighbours;
  }

  unsigned next(const Surroundings& cells) const override { return JvnCell(cells.states).next(kind); }
  // A turn would have to turn the arrows too.
  bool is_unchanged_by(Symmetry symmetry) const override { return symmetry == Symmetry(); }
  bool acts_like(const RuleModel& other) const override { return name == other.name; }

  std::vector<Colour> colours() const override {
    std::vector<Colour> all =
        colours_of({0x000000, 0xFF0000, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D,
                    0xFBFF00, 0x5959FF, 0x6A6AFF, 0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49,
                    0x6AFF6A, 0xEB2424, 0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF, 0xBF49FF, 0xC559FF,
                    0xCB6AFF, 0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989});
    all.resize(states);
    return all;
  }

  const DecisionTree* decision_tree() const override {
    std::call_once(has_tree, [&] {
      tree = {states, {4, kPlaceTowards[0], kPlaceTowards[1], kPlaceTowards[2], kPlaceTowards[3]}, {}, 0};
      Rule::Block block{};
      Nodes known;
      tree.root = node_for(block, 0, known);
    });
    return &tree;
  }

  // One state for all those that look alike to a cell in state `own`, from this side.
  unsigned stand_in(unsigned own, unsigned state, unsigned side) const {
    if (points_back(state, side)) return state;
    if (own >= kConfluent) return is_arrow(state) ? kOrdinary + side : 0;
    if (!is_arrow(own)) return 0;
    if (direction_of(own) == side) return kind == JvnKind::kHutton ? state : 0;
    return fires_back(state, side) ? kConfluent + 2 : 0;
  }

  using Nodes = std::map<std::vector<std::uint32_t>, std::uint32_t>;

  // The node that asks about the place at `depth`, when `block` holds the earlier ones.
  std::uint32_t node_for(Rule::Block& block, std::size_t depth, Nodes& known) const {
    if (depth == tree.places.size()) return next({block});
    std::vector<std::uint32_t> entries(states);
    for (unsigned state = 0; state < states; ++state) {
      if (depth > 0 && stand_in(block[4], state, depth - 1) != state) continue;
      block[tree.places[depth]] = static_cast<std::uint8_t>(state);
      entries[state] = node_for(block, depth + 1, known);
    }
    for (unsigned state = 0; depth > 0 && state < states; ++state)
      entries[state] = entries[stand_in(block[4], state, depth - 1)];
    const auto [node, is_new] = known.try_emplace(entries, tree.entries.size());
    if (is_new) tree.entries.insert(tree.entries.end(), entries.begin(), entries.end());
    return node->second;
  }

  JvnKind kind;
  mutable std::once_flag has_tree;
  mutable DecisionTree tree;
};

}  // namespace

Model parse_jvn(const std::string& text) {
  const std::string lower = lower_case(text);
  static const std::array<Model, 3> models{std::make_shared<Jvn>(JvnKind::kPlain, "JvN29"),
                                           std::make_shared<Jvn>(JvnKind::kNobili, "Nobili32"),
                                           std::make_shared<Jvn>(JvnKind::kHutton, "Hutton32")};
  if (lower == "jvn29" || lower == "jvn-29") return models[0];
  if (lower == "nobili32" || lower == "jvn-32") return models[1];
  return lower == "hutton32" || lower == "modjvn-32" ? models[2] : nullptr;
}

}  // namespace hashlife
