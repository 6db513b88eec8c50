// Pictures as PNG, GIF and text.

#include <zlib.h>

#include <bit>
#include <cstring>

#include "hashlife/error.hpp"
#include "hashlife/render.hpp"
#include "render/frames.hpp"

namespace hashlife {
namespace {

std::string big_endian_32(std::uint64_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string little_endian_16(unsigned value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8)};
}

std::string colour_bytes(const std::vector<Colour>& palette) {
  std::string bytes;
  for (const Colour colour : palette)
    bytes.append(1, colour.red).append(1, colour.green).append(1, colour.blue);
  return bytes;
}

void add_png_chunk(std::string& png, std::string_view type, std::string_view data) {
  const std::size_t start = png.append(big_endian_32(data.size())).size();
  png.append(type).append(data);
  png += big_endian_32(crc32_z(0, reinterpret_cast<const Bytef*>(&png[start]), png.size() - start));
}

// Each row follows a zero, which says that it is not filtered.
std::string deflated_rows(const Picture& picture) {
  z_stream stream{};
  if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK)
    throw MemoryError("out of memory for packing a PNG");
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ender(&stream, deflateEnd);
  std::string packed;
  std::vector<Bytef> row(picture.width + 1);
  std::array<Bytef, 1 << 14> piece{};
  for (std::size_t y = 0; y < picture.height; ++y) {
    std::copy_n(&picture.shades[y * picture.width], picture.width, &row[1]);
    stream.next_in = row.data();
    stream.avail_in = row.size();
    do {
      stream.next_out = piece.data();
      stream.avail_out = piece.size();
      deflate(&stream, y + 1 < picture.height ? Z_NO_FLUSH : Z_FINISH);
      packed.append(piece.begin(), piece.end() - stream.avail_out);
    } while (stream.avail_out == 0);
  }
  return packed;
}

// GIF's LZW. A code stands for a byte, or for an earlier code and one byte more. Codes widen as more are
// defined, and when twelve bits are used up, all are cleared.
std::string lzw_packed(std::span<const std::uint8_t> shades) {
  constexpr unsigned kClear = 256;
  constexpr unsigned kEnd = 257;
  constexpr unsigned kLastCode = 4095;
  std::string packed;
  std::uint32_t bits = 0;
  unsigned held = 0;
  unsigned last = kEnd;
  const auto put = [&](unsigned code) {
    bits |= code << held;
    for (held += std::bit_width(last); held >= 8; held -= 8, bits >>= 8) packed += static_cast<char>(bits);
  };
  std::vector<std::uint16_t> longer((kLastCode + 1) * 256);  // by code and byte
  std::vector<unsigned> defined;
  put(kClear);
  unsigned code = shades[0];
  for (const std::uint8_t shade : shades.subspan(1)) {
    const unsigned place = code * 256 + shade;
    if (longer[place] != 0) {
      code = longer[place];
      continue;
    }
    put(std::exchange(code, shade));
    longer[place] = ++last;
    defined.push_back(place);
    if (last < kLastCode) continue;
    put(kClear);
    for (const unsigned old : std::exchange(defined, {})) longer[old] = 0;
    last = kEnd;
  }
  put(code);
  ++last;  // a reader defines one more
  put(kEnd);
  if (held > 0) packed += static_cast<char>(bits);
  return packed;
}

void check_has_pixels(const Picture& picture) {
  if (picture.shades.empty()) throw InputError("a picture needs at least one pixel");
}

}  // namespace

std::string Picture::png() const {
  using namespace std::string_literals;
  check_has_pixels(*this);
  std::string bytes = "\x89PNG\r\n\x1a\n";
  add_png_chunk(bytes, "IHDR",
                big_endian_32(width) + big_endian_32(height) + "\x08\x03\0\0\0"s);  // 8 bits, a palette
  add_png_chunk(bytes, "sRGB", "\0"s);
  add_png_chunk(bytes, "PLTE", colour_bytes(palette));
  add_png_chunk(bytes, "IDAT", deflated_rows(*this));
  add_png_chunk(bytes, "IEND", "");
  return bytes;
}

std::string Picture::text() const {
  constexpr std::array<std::string_view, 4> kBlocks{" ", "▀", "▄", "█"};
  const auto lit = [&](std::size_t x, std::size_t y) {
    return y < height && shades[y * width + x] > 0 ? 1U : 0U;
  };
  std::string lines;
  for (std::size_t y = 0; y < height; y += 2) {
    std::string line;
    for (std::size_t x = 0; x < width; ++x) line += kBlocks[lit(x, y) + 2 * lit(x, y + 1)];
    lines += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return lines;
}

std::string Picture::coloured_text() const {
  std::string lines;
  for (std::size_t y = 0; y < height; y += 2) {
    std::array<int, 2> in_force{-1, -1};  // the upper half of a character is its foreground
    for (std::size_t x = 0; x < width; ++x) {
      for (std::size_t half = 0; half < 2; ++half) {
        const int shade = y + half < height ? shades[(y + half) * width + x] : 0;
        if (std::exchange(in_force[half], shade) == shade) continue;
        const Colour colour = palette.at(shade);
        lines += (half == 0 ? "\x1b[38;2;" : "\x1b[48;2;") + std::to_string(colour.red) + ";" +
                 std::to_string(colour.green) + ";" + std::to_string(colour.blue) + "m";
      }
      lines += "▀";
    }
    lines += "\x1b[0m\n";
  }
  return lines;
}

std::string Picture::packed() const {
  std::string bytes;
  bytes.reserve(shades.size() + shades.size() / 2 + 2);  // the most; pages that stay unused cost nothing
  const std::uint8_t* at = shades.data();
  for (const std::uint8_t* const end = at + shades.size(); at != end;) {
    bytes += static_cast<char>(*at);
    if (*at++ != 0) continue;
    const std::uint8_t* const first = at - 1;
    const std::uint8_t* const last = first + std::min<std::ptrdiff_t>(end - first, 255);
    for (constexpr std::uint64_t kZeros = 0; last - at >= 8 && std::memcmp(at, &kZeros, 8) == 0;) at += 8;
    while (at != last && *at == 0) ++at;
    bytes += static_cast<char>(at - first);
  }
  return bytes;
}

std::string encoded_gif(Framing::Size size, std::size_t count,
                        const std::function<Picture(std::size_t)>& draw, unsigned frame_milliseconds) {
  using namespace std::string_literals;
  constexpr char kHasColours = '\x87';  // a table of 256 follows
  const auto table_of = [](const Picture& own) {
    std::string table = colour_bytes(own.palette);
    table.resize(3 * 256);
    return table;
  };
  Picture picture = count > 0 ? draw(0) : Picture();
  const std::string first_table = table_of(picture);
  const std::string sides = little_endian_16(size[0]) + little_endian_16(size[1]);
  std::string bytes = "GIF89a" + sides + "\xf7\0\0"s + first_table;
  bytes += "!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"s;  // loop for ever
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) picture = draw(i);
    check_has_pixels(picture);
    bytes += "!\xf9\x04\x04" + little_endian_16(frame_milliseconds / 10) + "\0\0"s;
    const std::string table = table_of(picture);
    bytes += ",\0\0\0\0"s + sides + (table == first_table ? "\0"s : kHasColours + table) + '\x08';
    const std::string packed = lzw_packed(picture.shades);
    for (std::size_t at = 0; at < packed.size(); at += 255) {
      const std::string_view block = std::string_view(packed).substr(at, 255);
      (bytes += static_cast<char>(block.size())) += block;
    }
    bytes += '\0';
  }
  return bytes += ';';
}

std::string gif(std::span<const Pattern> frames, const Viewport& view, unsigned frame_milliseconds,
                const Control& control) {
  const auto draw = [&](std::size_t i) {
    control.check();
    return render(frames[i], view);
  };
  return encoded_gif({view.width, view.height}, frames.size(), draw, frame_milliseconds);
}

}  // namespace hashlife
