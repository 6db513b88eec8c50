#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/macrocell.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr unsigned kFileLeafLevel = 3;  // the file's leaves are 8 by 8

// A file that spells out states is read in the widest coding, where its 2x2 nodes are 8 bits wide too.
constexpr Coding kWidestCoding = Coding::for_states(256);

// A node of the file, at its level in bits. Up to level 3 it is its bits, a byte to a row; above, an id.
struct FileNode {
  std::uint64_t value;
  unsigned level;
  bool is_used = false;
};

std::uint64_t parse_block(std::string_view line) {
  std::uint64_t cells = 0;
  unsigned x = 0;
  unsigned y = 0;
  for (const char c : line) {
    if (c != '$' && c != '.' && c != '*') throw InputError("unexpected " + in_quotes({&c, 1}) + " in a leaf");
    if (y == 8) throw InputError("a leaf has more than 8 rows");
    if (c == '$') {
      x = 0;
      ++y;
    } else {
      if (x == 8) throw InputError("a leaf row has more than 8 cells");
      cells |= std::uint64_t{c == '*' ? 1U : 0U} << (8 * y + x++);
    }
  }
  return cells;
}

Leaf leaf_of(const std::array<std::uint64_t, 4>& blocks) {
  Leaf leaf{};
  for (unsigned y = 0; y < kLeafSide; ++y) {
    const auto row = [&](std::size_t side) { return (blocks[y / 8 * 2 + side] >> (y % 8 * 8)) & 0xff; };
    leaf.rows[y] = static_cast<std::uint16_t>(row(0) | row(1) << 8);
  }
  return leaf;
}

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& in) : in_(in), nodes_(in.store.budget()) {}

  void read() {
    std::string storage;
    for (bool past_banner = false; const auto raw = in_.lines.next();) {
      const bool ordinary = past_banner && !raw->empty() && (is_digit(raw->back()) || raw->back() == '$') &&
                            (is_digit(raw->front()) || made_of(raw->substr(0, 1), ".*$"));
      const std::string_view line = ordinary ? *raw : unpasted(*raw, storage);
      if (line.empty()) continue;
      if (line[0] == '#') {
        read_hash_line(line);
      } else if (!past_banner) {
        past_banner = line.starts_with("[M2]");
        if (past_banner) read_banner(line);
        if (!past_banner && !line.starts_with("```")) in_.add_stray_text(line);
      } else if (closes_paste(line)) {
        break;
      } else {
        add(is_digit(line[0]) ? parse_node(line) : block_node(parse_block(line)));
      }
    }
    while (in_.lines.next()) {  // to reach the gzip checksum
    }
    if (root_promised_ &&
        *root_promised_ != (count_ == 0 ? 0 : nodes_[count_ - 1].level - in_.coding.shift)) {
      throw InputError("the file is cut short: its first line promises a root of level " +
                       root_promised_->to_string() + ", and that is missing");
    }
    if (count_ > 0 || frames_promised_)
      in_.parsed.root = as_root(frames_promised_ ? last_frame() : last_node());
  }

 private:
  void read_banner(std::string_view line) {
    if (in_.lines.unterminated()) throw InputError("the file is cut short: it ends in its first line");
    if (!line.starts_with(std::string(kMacrocellBanner) + " ")) return;
    for (const std::string_view field : words(line.substr(0, 50000))) {
      if (field.starts_with("root=")) root_promised_ = read_integer(field.substr(5), "the root's level");
      if (field.starts_with("rule=")) in_.spelling = field.substr(5);
    }
  }

  void read_hash_line(std::string_view line) {
    const auto fields = words(line.substr(0, 50000));
    const bool spaced = line.size() > 2 && is_blank(line[2]);
    if (line.starts_with("#R") && (spaced || line.find('/') != std::string_view::npos)) {
      in_.set_rule(trimmed(line.substr(2)));
    } else if (line.starts_with("#G") && (spaced || all_digits(line.substr(2)))) {
      in_.parsed.generation = read_generation(line.substr(2));
    } else if (fields[0] == "#FRAMES" && fields.size() == 4) {
      frames_promised_ = read_integer(fields[1], "the number of frames");
      first_frame_generation_ = read_generation(fields[2]);
      frame_step_ = parse_count(fields[3]);
    } else if (fields[0] == "#FRAME" && fields.size() == 3) {
      if (read_integer(fields[1], "the frame number") != frames_)
        throw InputError("the frames are out of order");
      const BigInt number = read_integer(fields[2], "the frame's node");
      if (number < 0 || number > count_)
        throw InputError("the frame refers to a node that is not defined yet");
      frame_ = number.is_zero() ? FileNode{0, kFileLeafLevel} : nodes_[number.low_bits() - 1];
      frames_ += 1;
    } else {
      in_.add_hash_comment(line);
    }
  }

  std::array<std::uint64_t, 5> parse_numbers(std::string_view line) const {
    std::array<std::uint64_t, 5> numbers{};
    const char* at = line.data();
    const char* const end = at + line.size();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      while (at < end && is_blank(*at)) ++at;
      if (at == end) {
        throw InputError(
            (in_.lines.unterminated() ? "the file is cut short: the node has " : "the node has only ") +
            std::to_string(i - 1) + " of its four children");
      }
      const auto [next, error] = std::from_chars(at, end, numbers[i]);
      if (error != std::errc()) throw InputError("bad number in the node " + in_quotes(line));
      at = next;
    }
    if (at != end) throw InputError("unexpected text after the four children of the node " + in_quotes(line));
    return numbers;
  }

  std::uint64_t child_value(std::uint64_t number, unsigned level) {
    if (level == 1) {
      const unsigned state = in_.seen(number);
      if (in_.coding == kWidestCoding) return state % 16 | state / 16 << 8;
      if (state > 1)
        throw InputError("a file with 8x8 leaves has two states, so there is no cell state " +
                         std::to_string(state));
      return state;
    }
    if (number == 0) return 0;
    if (number > count_)
      throw InputError("it refers to node " + std::to_string(number) + ", which is not defined yet");
    FileNode& child = nodes_[number - 1];
    child.is_used = true;
    if (child.level - in_.coding.shift != level - 1) {
      throw InputError("a level " + std::to_string(level) + " node has a level " +
                       std::to_string(child.level - in_.coding.shift) +
                       " child; its children must be level " + std::to_string(level - 1));
    }
    return child.value;
  }

  FileNode parse_node(std::string_view line) {
    const std::array<std::uint64_t, 5> numbers = parse_numbers(line);
    if (numbers[0] == 0) throw InputError("a node cannot have level 0");
    check_depth(within_size(numbers[0]));
    if (count_ == 0 && numbers[0] == 1) in_.coding = kWidestCoding;
    const auto level = static_cast<unsigned>(numbers[0] + in_.coding.shift);
    std::array<std::uint64_t, 4> parts{};
    for (std::size_t q = 0; q < 4; ++q) parts[q] = child_value(numbers[q + 1], level - in_.coding.shift);
    if (level <= kFileLeafLevel) {
      const unsigned half = 1U << (level - 1);
      return {parts[kNW] | parts[kNE] << half | parts[kSW] << (8 * half) | parts[kSE] << (9 * half), level};
    }
    if (level == kLeafLevel) return {in_.store.make(leaf_of(parts)), level};
    Quad children{};
    std::ranges::transform(parts, children.child.begin(),
                           [](std::uint64_t id) { return static_cast<Id>(id); });
    return {in_.store.make(level, children), level};
  }

  FileNode block_node(std::uint64_t cells) const {
    if (in_.coding.shift == 0) return {cells, kFileLeafLevel};
    Quad children{};
    for (unsigned q = 0; q < 4; ++q) {
      Leaf leaf{};
      for (unsigned i = 0; i < 16; ++i)
        in_.coding.put(leaf, i % 4, i / 4, (cells >> (8 * (q / 2 * 4 + i / 4) + q % 2 * 4 + i % 4)) & 1U);
      children[q] = in_.store.make(leaf);
    }
    return {in_.store.make(kLeafLevel + 1, children), kLeafLevel + 1};
  }

  void add(FileNode node) {
    if (count_ > 0) largest_earlier_ = std::max(largest_earlier_, nodes_[count_ - 1].level);
    nodes_.room_for(count_ + 1)[count_] = node;
    ++count_;
  }

  FileNode last_node() const {
    const FileNode& root = nodes_[count_ - 1];
    if (largest_earlier_ >= root.level) {
      throw InputError(
          "the file is cut short: the last node is no larger than an earlier one, so the root is missing");
    }
    for (std::size_t i = 0; i + 1 < count_; ++i) {
      if (nodes_[i].is_used || nodes_[i].value == 0) continue;
      throw InputError("the file is cut short or damaged: node " + std::to_string(i + 1) +
                       " has cells, and is no part of the last node");
    }
    if (root.level == kFileLeafLevel && count_ == 1)
      in_.note("the file is a single leaf; it may have been cut short");
    return root;
  }

  FileNode last_frame() {
    if (frames_ != frames_promised_ || frames_.is_zero()) {
      throw InputError("the file is cut short: the timeline has only " + frames_.to_string() +
                       " of its frames");
    }
    in_.parsed.generation = first_frame_generation_ + (frames_ - 1) * frame_step_;
    in_.note("the file is a timeline of " + frames_.to_string() + " frames; the last one is read");
    return frame_;
  }

  // A root that is smaller than ours is laid out round the centre, cell by cell.
  Node as_root(FileNode node) const {
    if (node.level > kLeafLevel) return trimmed(in_.store, {node.level, static_cast<Id>(node.value)});
    const Leaf cells = node.level == kLeafLevel ? in_.store.leaf(static_cast<Id>(node.value))
                                                : leaf_of({node.value, 0, 0, 0});
    const unsigned side = 1U << node.level;
    std::array<Leaf, 4> quadrants{};
    for (unsigned y = 0; y < side; ++y) {
      const unsigned row = kLeafSide - side / 2 + y;
      const std::uint32_t bits = std::uint32_t{cells.rows[y]} << (kLeafSide - side / 2);
      const std::size_t west = row < kLeafSide ? kNW : kSW;
      quadrants[west].rows[row % kLeafSide] = static_cast<std::uint16_t>(bits);
      quadrants[west + 1].rows[row % kLeafSide] = static_cast<std::uint16_t>(bits >> kLeafSide);
    }
    Quad children{};
    for (std::size_t q = 0; q < 4; ++q) children[q] = in_.store.make(quadrants[q]);
    return {kLeastRootLevel, in_.store.make(kLeastRootLevel, children)};
  }

  Reading& in_;
  Array<FileNode> nodes_;
  std::size_t count_ = 0;
  unsigned largest_earlier_ = 0;
  std::optional<BigInt> root_promised_;
  std::optional<BigInt> frames_promised_;
  BigInt frames_;
  BigInt first_frame_generation_;
  BigInt frame_step_;
  FileNode frame_{};
};

}  // namespace

bool is_macrocell(Head head) {
  for (const std::string& line : head.first(std::min<std::size_t>(head.size(), 50))) {
    if (line.starts_with("[M2]")) return true;
    if (!line.starts_with('#') && (line.starts_with('!') || has_rle_header({&line, 1}))) break;
  }
  return false;
}

void read_macrocell(Reading& in) {
  in.parsed.format = Format::kMacrocell;
  in.parsed.has_position = true;
  MacrocellReader(in).read();
}

}  // namespace hashlife
