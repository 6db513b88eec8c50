#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/zip_archive.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

struct Reader {
  bool (*recognises)(Head);
  void (*read)(Reading&);
};

// Formats with a banner or header come first, then those that show themselves by their characters.
constexpr std::array<Reader, 11> kReaders{{
    {is_macrocell, read_macrocell},
    {is_mcell, read_mcell},
    {is_life_1x, read_life_1x},
    {is_cells, read_cells},
    {has_rle_header, read_rle},
    {is_apgcode, read_apgcode},
    {is_json_board, read_json_board},
    {is_bare_rle, read_bare_rle},
    {is_coordinate_list, read_life_1x},
    {is_separated_board, read_separated_board},
    {is_picture, read_picture},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kBinaryKinds{{
    {"\x89PNG", "a PNG image"},
    {"GIF8", "a GIF image"},
    {"\xff\xd8\xff", "a JPEG image"},
    {"%PDF", "a PDF document"},
    {"PK\x03\x04", "a zip archive within other packing (unpack it first)"},
    {"BZh9", "bzip2 data (unpack it first)"},
    {"\xfd\x37zXZ", "xz data (unpack it first)"},
    {"\x28\xb5\x2f\xfd", "zstd data (unpack it first)"},
    {"{\\rtf", "a rich text document (save it as plain text)"},
}};

void refuse_other_files(std::string_view head) {
  for (const auto& [magic, kind] : kBinaryKinds) {
    if (head.starts_with(magic)) throw InputError("it is " + std::string(kind) + ", not a pattern");
  }
  if (head.substr(0, 4096).find('\0') != std::string_view::npos)
    throw InputError("it is binary data, not a pattern");
  const std::size_t start = head.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return;
  const std::string text = lower_case(head.substr(start, 1000));
  for (const std::string_view tag : {"<!doctype", "<html", "<head", "<body"}) {
    if (text.starts_with('<') && text.find(tag) != std::string::npos) {
      throw InputError("it is an HTML web page, not a pattern; download the raw file");
    }
  }
}

// Comments say nothing of the format, save the first few, so the rest are left out.
std::vector<std::string> head_lines(const LineReader& lines) {
  constexpr std::size_t kMostLines = 2000;
  std::vector<std::string> head;
  std::string storage;
  std::size_t comments = 0;
  for (std::string_view rest = lines.head(); !rest.empty() && head.size() < kMostLines;) {
    const std::string_view line = unpasted(take_line(rest), storage);
    const bool is_comment = line.starts_with('#') || line.starts_with('!');
    if (!line.empty() && (!is_comment || ++comments < kMostLines / 2)) head.emplace_back(line);
  }
  return head;
}

const Reader& recognise(const LineReader& lines) {
  refuse_other_files(lines.head());
  const std::vector<std::string> head = head_lines(lines);
  if (head.empty())
    throw InputError(lines.head_is_whole() ? "the file is empty" : "the file starts with 1M of blanks");
  for (const Reader& reader : kReaders) {
    if (reader.recognises(head)) return reader;
  }
  throw InputError(
      "no pattern in a known format (RLE, Macrocell, plaintext, Life 1.05 or 1.06, MCell, apgcode, "
      "0/1 board); it starts " +
      in_quotes(head[0]));
}

// `own` is the file's grid.
void place_in_grid(Reading& in, const Grid& own) {
  Parsed& parsed = in.parsed;
  const Grid& grid = parsed.rule.grid();
  // Triangles point up and down in turn from a grid's corner, and each must go on pointing as it did.
  const auto keeping_triangles = [&](const Point& by) {
    const BigInt turns = by.x + by.y + own.left() + own.top() + grid.left() + grid.top();
    return parsed.rule.is_triangular() && turns.is_odd() ? by + Point{1, 0} : by;
  };
  Point by = keeping_triangles({});
  const std::optional<Rect> box =
      grid.bounded() || by != Point{} ? in.coding.bounds(in.store, parsed.root) : std::nullopt;
  if (!box) return;
  const auto fits = [&] { return grid.area(box->moved(by)).contains(box->moved(by)); };
  if (!fits() && grid == own) {
    in.note("some cells lie outside the grid " + grid.name() + "; the first step drops them");
    return;
  }
  const bool must_centre = !fits();
  if (must_centre) {
    by = keeping_triangles({grid.width.is_zero() ? 0 : -(box->width >> 1) - box->x,
                            grid.height.is_zero() ? 0 : -(box->height >> 1) - box->y});
  }
  if (!fits()) {
    throw InputError("the pattern is " + with_commas(box->width) + " by " + with_commas(box->height) +
                     " cells and does not fit the grid " + grid.name());
  }
  if (by == Point{}) return;
  parsed.root = in.coding.shifted(in.store, parsed.root, by);
  in.note(
      "the pattern was moved by (" + by.x.to_string() + "," + by.y.to_string() + "), " +
      (must_centre ? "to the middle of the grid " + grid.name() : "so that its triangles point as they did"));
}

// Damage to packed data shows first as nonsense in the text; the checksum at the end names the real cause.
void check_rest(const ByteSource& bytes) {
  std::array<char, 1 << 14> buffer{};
  for (int chunk = 0; chunk < 1024 && bytes(buffer.data(), buffer.size()) > 0; ++chunk) {
  }
}

}  // namespace

Parsed read_document(ByteSource bytes, const std::string& source, Store& store, const ReadOptions& options,
                     const std::string& member) {
  std::string place = source;
  try {
    std::optional<ZipArchive> archive;
    if (ZipArchive::starts(peek(bytes, 4))) {
      const std::string name = archive.emplace(bytes, store.budget()).pattern_name(member);
      place += "/" + printable(name);
      bytes = archive->open(name);
    } else if (!member.empty()) {
      throw InputError("it is neither a folder nor a zip archive, so it holds no " + in_quotes(member));
    }
    const ByteSource text = decoded(std::move(bytes));
    // A copy would have a place of its own in the data, and clang makes one of a `std::cref`.
    LineReader lines([&text](char* buffer, std::size_t size) { return text(buffer, size); }, store.budget());
    const Reader& reader = recognise(lines);
    Reading in(lines, store, options);
    try {
      reader.read(in);
    } catch (const InputError&) {
      check_rest(text);
      place += ", line " + std::to_string(lines.number());
      throw;
    }
    if (archive) {
      check_rest(text);
      in.packed_rules = [&](const std::string& name) { return archive->rule_text(name); };
      if (archive->has_script()) in.note("the script in the zip archive is not run");
    }
    const Grid own = in.parsed.rule.grid();
    try {
      in.settle_rule();
    } catch (const InputError&) {
      if (in.error_line > 0) place += ", line " + std::to_string(in.error_line);
      throw;
    }
    place_in_grid(in, own);
    return std::move(in.parsed);
  } catch (const InputError& cause) {
    throw InputError(place + ": " + cause.what());
  }
}

}  // namespace hashlife
