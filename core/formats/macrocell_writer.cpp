#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/macrocell.hpp"
#include "rule/spelling.hpp"
#include "tree/outline.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

// Writes each distinct node once, children first, and remembers the number of its line.
class MacrocellWriter {
 public:
  MacrocellWriter(Writing& out, bool has_blocks)
      : out_(out),
        has_blocks_(has_blocks),
        outline_(out.store, out.document.root),
        coding_(Coding::of(out.document.rule)),
        block_lines_(out.store.budget()),
        small_lines_(out.store, kLeafLevel) {
    for (unsigned level = kLeafLevel; level <= outline_.root_level(); ++level) {
      lines_.emplace_back(out.store.budget(), outline_.size(level));
    }
  }

  std::uint64_t write(unsigned level, Id id) {
    if (id == 0) return 0;
    std::uint64_t& line = lines_[level - kLeafLevel][outline_.position(level, id)];
    if (line != 0) return line;
    if (level == kLeafLevel && !has_blocks_)
      return line = write_cells(out_.store.leaves()[id].key, kLeafLevel - coding_.shift, 0, 0);
    std::array<std::uint64_t, 4> parts{};
    for (std::size_t q = 0; q < 4; ++q) {
      parts[q] =
          level == kLeafLevel ? write_block(id, q) : write(level - 1, out_.store.children(level, id)[q]);
    }
    return line = write_node(level - coding_.shift, parts);
  }

 private:
  // Remembering every part of every leaf would take several times the tree's memory, and a run that has used
  // up its cap must still be saved. A part that is written twice only makes the file longer.
  template <class Key, class Line, class Write>
  Line line_of(FlatMap<Key, Line>& lines, const Key& part, const Write& write_part) {
    if (lines.size() < most_parts_) return lines.remembered(part, write_part);
    const Line* const known = lines.find(part);
    return known != nullptr ? *known : write_part();
  }

  // The line of a square within a leaf, or at level 0 the state of a cell.
  [[gnu::noinline]] Id write_cells(const Leaf& leaf, unsigned level, unsigned x, unsigned y) {
    if (level == 0) return coding_.state(leaf, x, y);
    const unsigned half = 1U << (level - 1);
    Quad parts{};
    for (unsigned q = 0; q < 4; ++q)
      parts[q] = write_cells(leaf, level - 1, x + q % 2 * half, y + q / 2 * half);
    if (parts.empty()) return 0;
    return line_of(small_lines_[level], parts, [&] {
      if (written_ >= ~Id{0}) throw InputError("too many nodes for one Macrocell file");
      return static_cast<Id>(write_node(level, {parts[kNW], parts[kNE], parts[kSW], parts[kSE]}));
    });
  }
  [[gnu::noinline]] std::uint64_t write_node(unsigned level, const std::array<std::uint64_t, 4>& parts) {
    out_ << level;
    for (const std::uint64_t part : parts) out_ << " " << part;
    out_ << "\n";
    return ++written_;
  }

  [[gnu::noinline]] std::uint64_t write_block(Id leaf_id, std::size_t quadrant) {
    const Leaf leaf = out_.store.leaf(leaf_id);
    std::uint64_t cells = 0;
    for (std::size_t y = 0; y < 8; ++y) {
      cells |= ((std::uint64_t{leaf.rows[quadrant / 2 * 8 + y]} >> (quadrant % 2 * 8)) & 0xff) << (8 * y);
    }
    if (cells == 0) return 0;
    return line_of(block_lines_, cells, [&] {
      std::string text;
      for (std::uint64_t rows = cells; rows != 0; rows >>= 8) {
        for (std::uint64_t row = rows & 0xff; row != 0; row >>= 1) text += (row & 1) != 0 ? '*' : '.';
        text += '$';
      }
      out_ << text << "\n";
      return ++written_;
    });
  }

  Writing& out_;
  bool has_blocks_;  // of 8x8 cells
  const std::size_t most_parts_ = out_.store.budget().limit() / 512;
  Outline outline_;
  Coding coding_;
  std::vector<Array<std::uint64_t>> lines_;  // by level and position; 0 until written
  FlatMap<std::uint64_t, std::uint64_t> block_lines_;
  LevelMemo small_lines_;
  std::uint64_t written_ = 0;
};

// Golly has no letters for hexagons, and no Macrocell for Larger than Life. It runs the same table as a MAP.
Rule as_golly_reads(const Rule& rule) {
  const std::string name = rule.on({}).name();
  if (rule.family() == Rule::Family::kLargerThanLife) {
    // From Macrocell, Golly 3.3 runs a MAP of this length upside down.
    const bool has_map = !rule.is_wide() && !rule.many_states() &&
                         std::ranges::count(rule.symmetries(), Orientation{.negate_y = true}) > 0;
    return has_map ? Rule::parse(map_name(rule.table())).on(rule.grid()) : rule;
  }
  const std::size_t end = name.find('H');
  if (!rule.definition().empty() || rule.neighbours() != kHexagonalNeighbours || name.starts_with("MAP") ||
      name.find_first_of("omp") > end || rule.strobes())
    return rule;
  const std::string ending = rule.family() == Rule::Family::kGenerations ? "/" + std::to_string(rule.states())
                                                                         : name.substr(end + 1);
  return Rule::parse(hexagonal_map_name(rule.table()) + ending).on(rule.grid());
}

std::vector<std::string> rule_comments(std::string_view definition) {
  constexpr std::size_t kPiece = 1000;  // short enough for Golly's reader
  std::vector<std::string> comments;
  for (std::string_view line : words(definition, "\r\n")) {
    for (const char* lead = " "; !line.empty(); lead = "+ ") {
      // Readers trim comments, so no piece ends or starts with a space.
      std::size_t size = std::min(kPiece, line.size());
      while (size < line.size() && (line[size - 1] <= ' ' || line[size] <= ' ')) ++size;
      comments.push_back(std::string(kRuleComment).append(lead).append(line.substr(0, size)));
      line.remove_prefix(size);
    }
  }
  return comments;
}

}  // namespace

std::string macrocell_warning(const Rule& rule) {
  const bool is_wide = as_golly_reads(rule).family() == Rule::Family::kLargerThanLife;
  if (!is_wide && !rule.strobes()) return "";
  return std::string("Golly cannot open Macrocell in ") +
         (is_wide ? "a Larger than Life rule" : "a rule whose background flips") +
         "; convert it to RLE for that";
}

void write_macrocell(Writing& out) {
  const Document& document = out.document;
  const Rule rule = as_golly_reads(document.rule);
  // Only Golly's two-state algorithms take 8x8 leaves.
  MacrocellWriter writer(out, rule.family() == Rule::Family::kTwoState);
  out << kMacrocellBanner
      << " root=" << (document.root.id == 0 ? 0 : document.root.level - Coding::of(rule).shift);
  if (rule.name() != document.rule.name()) out << " rule=" << document.rule.on({}).name();
  out << "\n#R " << rule.name() << "\n";
  if (!document.generation.is_zero()) out << "#G " << document.generation << "\n";
  if (std::string warning = macrocell_warning(rule); !warning.empty())
    out.notes.push_back(std::move(warning));
  out.write_comments(hash_prefix);
  out.write_comments(hash_prefix, rule_comments(rule.definition()));
  writer.write(document.root.level, document.root.id);
}

}  // namespace hashlife
