#include "hashlife/pattern.hpp"

#include "api/internals.hpp"
#include "formats/document.hpp"
#include "tree/edit.hpp"
#include "tree/measure.hpp"
#include "tree/runs.hpp"

namespace hashlife {
namespace {

// Runs `measure(store, root)` on a pattern's tree.
template <class Measure>
auto measured(const Pattern& pattern, const Measure& measure) {
  return Internals::with_store(pattern,
                               [&](Store& store) { return measure(store, Internals::root(pattern)); });
}

Pattern combine(const Pattern& a, const Pattern& b, SetOperation operation) {
  const Pattern other = a.universe().adopt(b);
  return Internals::with_tree(a, [&](Store& store) {
    return combined(store, Internals::root(a), Internals::root(other), operation);
  });
}

}  // namespace

const Rule& Pattern::rule() const { return *data_->rule; }
const BigInt& Pattern::generation() const { return data_->generation; }
const std::vector<std::string>& Pattern::comments() const { return *data_->comments; }
Universe Pattern::universe() const { return data_->universe; }

bool Pattern::empty() const {
  return measured(*this, [](Store& /*store*/, Node root) { return root.id == 0; });
}

BigInt Pattern::population() const {
  return measured(*this, [&](Store& store, Node root) {
    std::optional<BigInt>& known = data_->cells->population;
    if (!known) known = hashlife::population(Outline(store, root));
    return *known;
  });
}

Digest Internals::digest(const Pattern& pattern) {
  return measured(pattern, [&](Store& store, Node root) {
    Data::Cells& cells = *data(pattern).cells;
    if (!cells.digest) {
      const Outline outline(store, root);
      cells.population = hashlife::population(outline);  // nearly free, and nearly always wanted next
      cells.digest = hashlife::digest(outline);
    }
    return *cells.digest;
  });
}

std::string Pattern::digest() const { return Internals::digest(*this).text(); }

std::optional<Rect> Pattern::bounds() const { return measured(*this, hashlife::bounds); }

bool Pattern::alive(const Point& cell) const {
  return measured(*this, [&](Store& store, Node root) { return is_alive(store, root, cell); });
}

std::vector<Point> Pattern::cells() const { return measured(*this, list_cells); }

std::vector<Point> Pattern::some_cells(std::size_t most) const {
  return measured(*this, [&](Store& store, Node root) { return first_cells(store, root, most); });
}

Pattern Pattern::with_rule(Rule rule) const {
  Data data = *data_;
  data.rule = std::make_shared<const Rule>(std::move(rule));
  return Internals::make(std::move(data));
}

Pattern Pattern::with_generation(BigInt generation) const {
  if (generation.is_negative()) throw InputError("a generation cannot be negative");
  Data data = *data_;
  data.generation = std::move(generation);
  return Internals::make(std::move(data));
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
  return Internals::make(std::move(data));
}

Pattern Pattern::shifted(const Point& by) const {
  return Internals::with_tree(
      *this, [&](Store& store) { return hashlife::shifted(store, Internals::root(*this), by); });
}

Pattern Pattern::oriented(Orientation orientation) const {
  return Internals::with_tree(
      *this, [&](Store& store) { return hashlife::oriented(store, Internals::root(*this), orientation); });
}

Pattern Pattern::cropped(const Rect& window) const {
  return Internals::with_tree(
      *this, [&](Store& store) { return hashlife::cropped(store, Internals::root(*this), window); });
}

Pattern operator|(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kUnion); }
Pattern operator&(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kIntersection); }
Pattern operator^(const Pattern& a, const Pattern& b) {
  return combine(a, b, SetOperation::kSymmetricDifference);
}
Pattern operator-(const Pattern& a, const Pattern& b) { return combine(a, b, SetOperation::kDifference); }

bool operator==(const Pattern& a, const Pattern& b) {
  const Pattern other = a.universe().adopt(b);
  return measured(a, [&](Store& /*store*/, Node root) { return root == Internals::root(other); });
}

}  // namespace hashlife
