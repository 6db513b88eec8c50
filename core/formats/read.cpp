#include "base/text.hpp"
#include "formats/formats.hpp"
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
    {"PK\x03\x04", "a zip archive (unpack it, or export the sheet as CSV)"},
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

void apply_options(Reading& in, const ReadOptions& options) {
  Parsed& parsed = in.parsed;
  const Grid own = parsed.rule.grid();
  const Grid grid =
      options.grid.value_or(options.rule && options.rule->grid().bounded() ? options.rule->grid() : own);
  parsed.rule = parsed.rule.on(grid);
  const std::optional<Rect> box = grid.bounded() ? in.coding.bounds(in.store, parsed.root) : std::nullopt;
  if (!box || grid.area(*box).contains(*box)) return;
  if (grid == own) {
    in.note("some cells lie outside the grid " + grid.name() + "; the first step drops them");
    return;
  }
  const Rect area = grid.area(*box);
  if (box->width > area.width || box->height > area.height) {
    throw InputError("the pattern is " + with_commas(box->width) + " by " + with_commas(box->height) +
                     " cells and does not fit the grid " + grid.name());
  }
  const Point by{grid.width.is_zero() ? 0 : -(box->width >> 1) - box->x,
                 grid.height.is_zero() ? 0 : -(box->height >> 1) - box->y};
  parsed.root = in.coding.shifted(in.store, parsed.root, by);
  in.note("the pattern was moved by (" + by.x.to_string() + "," + by.y.to_string() +
          "), to the middle of the grid " + grid.name());
}

// Damage to packed data shows first as nonsense in the text; the checksum at the end names the real cause.
void check_rest(const ByteSource& bytes) {
  std::array<char, 1 << 14> buffer{};
  for (int chunk = 0; chunk < 1024 && bytes(buffer.data(), buffer.size()) > 0; ++chunk) {
  }
}

}  // namespace

Parsed read_document(ByteSource bytes, const std::string& source, Store& store, const ReadOptions& options) {
  std::string place = source;
  try {
    const ByteSource text = decoded(std::move(bytes));
    LineReader lines(std::cref(text), store.budget());
    const Reader& reader = recognise(lines);
    Reading in(lines, store, options);
    try {
      reader.read(in);
    } catch (const InputError&) {
      check_rest(text);
      place += ", line " + std::to_string(lines.number());
      throw;
    }
    try {
      in.settle_rule();
    } catch (const InputError&) {
      if (in.error_line > 0) place += ", line " + std::to_string(in.error_line);
      throw;
    }
    apply_options(in, options);
    return std::move(in.parsed);
  } catch (const InputError& cause) {
    throw InputError(place + ": " + cause.what());
  }
}

}  // namespace hashlife
