#include "formats/formats.hpp"
#include "tree/outline.hpp"

namespace hashlife {
namespace {

// Writes each distinct node once, children first, and remembers the number of its line.
class MacrocellWriter {
 public:
  explicit MacrocellWriter(Writing& out)
      : out_(out), outline_(out.store, out.document.root), block_lines_(out.store.budget()) {
    for (unsigned level = kLeafLevel; level <= outline_.root_level(); ++level) {
      lines_.emplace_back(out.store.budget(), outline_.size(level));
    }
  }

  std::uint64_t write(unsigned level, Id id) {
    if (id == 0) return 0;
    std::uint64_t& line = lines_[level - kLeafLevel][outline_.position(level, id)];
    if (line != 0) return line;
    std::array<std::uint64_t, 4> parts{};
    for (std::size_t q = 0; q < 4; ++q) {
      parts[q] =
          level == kLeafLevel ? write_block(id, q) : write(level - 1, out_.store.children(level, id)[q]);
    }
    return line = write_node(level, parts);
  }

 private:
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
    return block_lines_.remembered(cells, [&] {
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
  Outline outline_;
  std::vector<Array<std::uint64_t>> lines_;  // by level and position; 0 until written
  FlatMap<std::uint64_t, std::uint64_t> block_lines_;
  std::uint64_t written_ = 0;
};

}  // namespace

void write_macrocell(Writing& out) {
  const Document& document = out.document;
  MacrocellWriter writer(out);
  out << "[M2] (hashlife)\n#R " << document.rule.name() << "\n";
  if (!document.generation.is_zero()) out << "#G " << document.generation << "\n";
  out.write_comments(hash_prefix);
  writer.write(document.root.level, document.root.id);
}

}  // namespace hashlife
