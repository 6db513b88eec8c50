#include "hashlife/pattern.hpp"

#include "formats/document.hpp"
#include "pattern/shared.hpp"

#include "tree/measure.hpp"
#include "tree/runs.hpp"
#include "tree/states.hpp"

namespace hashlife {
namespace {

// Of the right side of & and -, only the places matter.
bool takes_states(SetOperation operation) {
  return operation == SetOperation::kUnion || operation == SetOperation::kSymmetricDifference;
}

Pattern combine_places(const Pattern& a, const Pattern& b, SetOperation operation) {
  Pattern other = a.universe().adopt(b);
  if (a.rule().states() != b.rule().states() || coding_of(a) != coding_of(b))
    other = (takes_states(operation) ? other : other.occupied()).with_rule(a.rule());
  return with_tree(
      a, [&](Store& store) { return coding_of(a).combined(store, root_of(a), root_of(other), operation); });
}

// A mark is a dead cell, so it neither hides a live one nor takes it away.
Pattern combine(const Pattern& a, const Pattern& b, SetOperation operation) {
  if (!a.rule().has_marks())
    return combine_places(a, b.rule().has_marks() && !takes_states(operation) ? b.live_cells() : b,
                          operation);
  const Pattern live_a = a.live_cells();
  const Pattern live_b = b.live_cells();
  const Pattern left =
      takes_states(operation) ? combine_places(a, live_b - live_a, SetOperation::kDifference) : a;
  return combine_places(left, combine_places(b, live_a - live_b, SetOperation::kDifference), operation);
}

}  // namespace

Pattern::Pattern(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

const Rule& Pattern::rule() const { return *data_->rule; }
const BigInt& Pattern::generation() const { return data_->generation; }
const std::vector<std::string>& Pattern::comments() const { return *data_->comments; }

std::string Pattern::title(const std::string& otherwise) const {
  const auto name =
      std::ranges::find_if(comments(), [](const std::string& line) { return line.starts_with("#N "); });
  return (name != comments().end() ? name->substr(3) : otherwise).substr(0, 70);
}

Universe Pattern::universe() const { return data_->universe; }

bool Pattern::empty() const {
  return measured(*this, [](Store& /*store*/, Node root) { return root.id == 0; });
}

BigInt Pattern::population() const {
  return measured(*this, [&](Store& store, Node root) {
    std::optional<BigInt>& known = data_->cells->population;
    if (!known && rule().has_marks()) {
      const std::vector<BigInt> counts = count_states(store, root, Coding::of(rule()), rule().states());
      known = 0;
      for (unsigned state = 1; state < counts.size(); ++state)
        *known += rule().is_alive(state) ? counts[state] : 0;
    }
    if (!known) known = hashlife::population(Outline(store, root), Coding::of(rule()));
    return *known;
  });
}

Digest Access::digest(const Pattern& pattern) {
  return measured(pattern, [&](Store& store, Node root) {
    Pattern::Data::Cells& cells = *pattern.data_->cells;
    if (!cells.digest) {
      const Outline outline(store, root);
      // The population is nearly free, and nearly always wanted next.
      if (!pattern.rule().has_marks()) cells.population = hashlife::population(outline, coding_of(pattern));
      cells.digest = hashlife::digest(outline, coding_of(pattern));
    }
    return *cells.digest;
  });
}

std::string Pattern::digest() const { return Access::digest(*this).text(); }

std::optional<Rect> Pattern::bounds() const { return rule().has_marks() ? live_cells().extent() : extent(); }

bool Pattern::alive(const Point& cell) const { return rule().is_alive(state(cell)); }

std::vector<Point> Pattern::cells() const { return measured(live_cells(), list_cells); }

std::vector<Point> Pattern::some_cells(std::size_t most) const {
  return measured(live_cells(), [&](Store& store, Node root) { return first_cells(store, root, most); });
}

Pattern Pattern::with_generation(BigInt generation) const {
  if (generation.is_negative()) throw InputError("a generation cannot be negative");
  Data data = *data_;
  data.generation = std::move(generation);
  return Pattern(std::move(data));
}

Pattern Pattern::with_comments(const std::vector<std::string>& comments) const {
  std::vector<std::string> lines;
  for (const std::string& line : comments) {
    const std::string tag = (line + " ").substr(0, 3);
    const bool tagged = tag == "#N " || tag == "#O " || tag == "#C ";
    lines.push_back(tagged ? comment_line(line[1], comment_text(line)) : comment_line('C', line));
  }
  Data data = *data_;
  data.comments = std::make_shared<const std::vector<std::string>>(std::move(lines));
  return Pattern(std::move(data));
}

Pattern Pattern::shifted(const Point& by) const {
  return with_tree(*this,
                   [&](Store& store) { return Coding::of(rule()).shifted(store, root_of(*this), by); });
}

Pattern Pattern::oriented(Orientation orientation) const {
  return with_tree(
      *this, [&](Store& store) { return Coding::of(rule()).oriented(store, root_of(*this), orientation); });
}

Pattern Pattern::cropped(const Rect& window) const {
  return with_tree(*this,
                   [&](Store& store) { return Coding::of(rule()).cropped(store, root_of(*this), window); });
}

Pattern operator|(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kUnion); }
Pattern operator&(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kIntersection); }
Pattern operator^(const Pattern& a, const Pattern& b) {
  return combine(a, b, SetOperation::kSymmetricDifference);
}
Pattern operator-(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kDifference); }

bool operator==(const Pattern& a, const Pattern& b) {
  if (coding_of(a).shift < coding_of(b).shift) return b == a;
  Pattern other = a.universe().adopt(b);
  if (coding_of(a) != coding_of(b)) other = Access::recoded(other, a.rule(), state_map(std::identity()));
  return measured(a, [&](Store& /*store*/, Node root) { return root == root_of(other); });
}

}  // namespace hashlife
