// Each half of a rule is a set of arrangements of the eight neighbours. A digit adds every arrangement with
// that many live cells; Hensel's letters after it pick among their classes under rotation and reflection.

#include "rule/birth_survival.hpp"

#include <bit>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "rule/model.hpp"

namespace hashlife {
namespace {

struct Arrangement {
  char letter;
  unsigned cells;  // three rows of three, as in Rule::Table
};

// One example of each class with up to four live neighbours, letters ascending.
constexpr std::array<Arrangement, 31> kArrangements{{
    {'c', 0b100'000'000}, {'e', 0b010'000'000}, {'a', 0b110'000'000}, {'c', 0b101'000'000},
    {'e', 0b010'100'000}, {'i', 0b010'000'010}, {'k', 0b100'001'000}, {'n', 0b100'000'001},
    {'a', 0b110'100'000}, {'c', 0b101'000'100}, {'e', 0b010'101'000}, {'i', 0b111'000'000},
    {'j', 0b110'001'000}, {'k', 0b100'001'010}, {'n', 0b110'000'100}, {'q', 0b110'000'001},
    {'r', 0b110'000'010}, {'y', 0b101'000'010}, {'a', 0b111'100'000}, {'c', 0b101'000'101},
    {'e', 0b010'101'010}, {'i', 0b110'000'110}, {'j', 0b110'001'010}, {'k', 0b110'001'100},
    {'n', 0b111'000'100}, {'q', 0b110'100'001}, {'r', 0b110'101'000}, {'t', 0b111'000'010},
    {'w', 0b110'001'001}, {'y', 0b110'000'101}, {'z', 0b110'000'011},
}};

// Moves the cell at (x,y) of a 3x3 block to (y,x), and then to (2-y,x) if `turn` is set.
unsigned transposed(unsigned cells, bool turn) {
  unsigned moved = 0;
  for (unsigned bit = 0; bit < 9; ++bit) {
    const unsigned column = turn ? 2 - bit / 3 : bit / 3;
    moved |= ((cells >> bit) & 1U) << (bit % 3 * 3 + column);
  }
  return moved;
}

// The letter of each arrangement; a blank for none or all of the neighbours.
std::array<char, 512> letter_table() {
  std::array<char, 512> letters{};
  letters.fill(' ');
  for (auto [letter, cells] : kArrangements) {
    for (int turns = 0; turns < 4; ++turns) {
      cells = transposed(cells, true);
      for (const unsigned image : {cells, transposed(cells, false)}) {
        letters[image] = letter;
        if (std::popcount(image) < 4) letters[image ^ kMooreNeighbours] = letter;
      }
    }
  }
  return letters;
}

// On a hexagonal grid, as round a benzene ring: ortho, meta and para.
char hexagonal_letter(unsigned live) {
  unsigned ring = 0;
  for (const unsigned bit : {7, 3, 0, 1, 5, 8}) ring = 2 * ring + (live >> bit) % 2;
  if (std::popcount(ring) > 3) ring ^= 63U;
  const auto pairs_at = [&](unsigned distance) { return std::popcount(ring & (ring * 65 >> distance)); };
  if (std::popcount(ring) < 2) return ' ';
  if (std::popcount(ring) == 3) return "pmo"[pairs_at(1)];
  return pairs_at(1) > 0 ? 'o' : pairs_at(2) > 0 ? 'm' : 'p';
}

std::string letters_for(int count, unsigned neighbours) {
  if (neighbours != kMooreNeighbours)
    return neighbours == kHexagonalNeighbours && count >= 2 && count <= 4 ? "omp" : " ";
  std::string letters;
  for (const Arrangement& arrangement : kArrangements) {
    if (std::popcount(arrangement.cells) == std::min(count, 8 - count)) letters += arrangement.letter;
  }
  return letters.empty() ? " " : letters;
}

std::string filtered(const std::string& letters, std::string_view by, bool keep_listed) {
  std::string kept;
  for (const char letter : letters) {
    if ((by.find(letter) != std::string_view::npos) == keep_listed) kept += letter;
  }
  return kept;
}

// For each neighbour count, the letters that are included.
using Letters = std::array<std::string, 9>;

Letters parse_half(std::string_view text, unsigned neighbours) {
  Letters half;
  std::array<char, 9> form{};  // how each digit was first written: bare, with letters or with a minus
  while (!text.empty()) {
    if (!is_digit(text[0])) throw InputError("a digit was expected at " + in_quotes(text));
    const int count = text[0] - '0';
    if (count > std::popcount(neighbours)) {
      throw InputError("a cell has at most " + std::to_string(std::popcount(neighbours)) + " neighbours");
    }
    std::string_view letters = text.substr(1, text.find_first_of("0123456789", 1) - 1);
    const std::string_view term = text.substr(0, 1 + letters.size());
    text.remove_prefix(term.size());
    const char this_form = letters.empty() ? '0' : letters[0] == '-' ? '-' : 'a';
    if (this_form == '-') letters.remove_prefix(1);
    if (this_form != '0' && neighbours == kEdgeNeighbours) throw InputError("V rules take no letters");
    if ((this_form == '-' && letters.empty()) || !made_of(letters, letters_for(count, neighbours))) {
      throw InputError(in_quotes(term) + " names no arrangement of neighbours");
    }
    if (form[count] != 0 && (form[count] != this_form || this_form == '-')) {
      throw InputError("the count " + std::to_string(count) + " is given twice, in ways that conflict");
    }
    form[count] = this_form;
    half[count] =
        filtered(letters_for(count, neighbours), half[count] + std::string(letters), this_form == 'a');
    if (this_form == '0') half[count] = letters_for(count, neighbours);
  }
  return half;
}

std::string half_name(const Letters& half, unsigned neighbours) {
  std::string name;
  for (int count = 0; count <= 8; ++count) {
    if (half[count].empty()) continue;
    const std::string missing = filtered(letters_for(count, neighbours), half[count], false);
    name += static_cast<char>('0' + count);
    // Where the two ways are equally long, Golly lists the letters and LifeViewer's hexagonal rules do not.
    const std::size_t most_listed = missing.size() + (neighbours == kMooreNeighbours ? 1 : 0);
    if (!missing.empty()) name += half[count].size() <= most_listed ? half[count] : "-" + missing;
  }
  return name;
}

struct Halves {
  std::string_view birth;
  std::string_view survival;
};

Halves split_halves(std::string_view text) {
  std::string_view first = text;
  std::string_view second;
  if (const std::size_t slash = text.find_first_of("/_"); slash != std::string_view::npos) {
    first = text.substr(0, slash);
    second = text.substr(slash + 1);
  } else if (const std::size_t letter = text.find_first_of("bs", 1); letter != std::string_view::npos) {
    first = text.substr(0, letter);
    second = text.substr(letter);
  } else if (!text.starts_with('b') && !text.starts_with('s')) {
    throw InputError("it needs a B, an S or a slash, as in B3/S23");
  }
  // One letter settles both halves; with none, survival comes first.
  if (first.starts_with('b') || second.starts_with('s')) std::swap(first, second);
  if (first.starts_with('s')) first.remove_prefix(1);
  if (second.starts_with('b')) second.remove_prefix(1);
  return {.birth = second, .survival = first};
}

}  // namespace

NamedTable parse_birth_survival(std::string_view text) {
  const unsigned neighbours = text.ends_with('h')   ? kHexagonalNeighbours
                              : text.ends_with('v') ? kEdgeNeighbours
                                                    : kMooreNeighbours;
  const char* suffix = neighbours == kHexagonalNeighbours ? "H" : neighbours == kEdgeNeighbours ? "V" : "";
  if (neighbours != kMooreNeighbours) text.remove_suffix(1);
  const Halves halves = split_halves(text);
  const Letters birth = parse_half(halves.birth, neighbours);
  const Letters survival = parse_half(halves.survival, neighbours);

  static const std::array<char, 512> letters = letter_table();
  NamedTable rule{
      "B" + half_name(birth, neighbours) + "/S" + half_name(survival, neighbours) + suffix, {}, neighbours};
  for (unsigned block = 0; block < 512; ++block) {
    const Letters& half = (block & Rule::kCentre) != 0 ? survival : birth;
    const unsigned live = block & neighbours;
    const char letter = neighbours == kMooreNeighbours  ? letters[live]
                        : neighbours == kEdgeNeighbours ? ' '
                                                        : hexagonal_letter(live);
    rule.table[block] = half[std::popcount(live)].find(letter) != std::string::npos;
  }
  return rule;
}

}  // namespace hashlife
