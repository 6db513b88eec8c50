// Pictures as PNG, GIF and text.

#include <gif_lib.h>
#include <png.h>

#include <cstring>

#include "hashlife/error.hpp"
#include "hashlife/render.hpp"
#include "render/frames.hpp"

namespace hashlife {
namespace {

static_assert(sizeof(Colour) == 3, "libpng takes a palette as it is");

void check_gif(int status) {
  if (status != GIF_OK) throw Error("the GIF could not be encoded");
}

}  // namespace

std::string Picture::png() const {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = palette.size();
  png_alloc_size_t size =
      shades.size() + shades.size() / 64 + 2 * std::size_t{height} + 4096;  // more than if none of it packs
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, shades.data(), 0, palette.data()) == 0) {
    throw Error(std::string("the PNG could not be encoded: ") + image.message);
  }
  bytes.resize(size);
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
  std::string bytes;
  const auto append = [](GifFileType* file, const GifByteType* data, int length) {
    static_cast<std::string*>(file->UserData)
        ->append(reinterpret_cast<const char*>(data), static_cast<std::size_t>(length));
    return length;
  };
  const auto close = [](GifFileType* file) { EGifCloseFile(file, nullptr); };
  std::unique_ptr<GifFileType, decltype(close)> file(EGifOpen(&bytes, append, nullptr), close);
  check_gif(file ? GIF_OK : GIF_ERROR);
  Picture picture = count > 0 ? draw(0) : Picture();
  const std::vector<Colour> first_palette = picture.palette;
  std::array<GifColorType, 256> colours{};
  const auto take_colours = [&] {
    std::ranges::transform(picture.palette, colours.begin(),
                           [](Colour colour) { return GifColorType{colour.red, colour.green, colour.blue}; });
  };
  take_colours();
  const ColorMapObject map{256, 8, false, colours.data()};
  const auto width = static_cast<int>(size[0]);
  const auto height = static_cast<int>(size[1]);
  EGifSetGifVersion(file.get(), true);
  check_gif(EGifPutScreenDesc(file.get(), width, height, 8, 0, &map));
  constexpr std::array<GifByteType, 3> kLoopForEver{1, 0, 0};
  check_gif(EGifPutExtensionLeader(file.get(), APPLICATION_EXT_FUNC_CODE));
  check_gif(EGifPutExtensionBlock(file.get(), 11, "NETSCAPE2.0"));
  check_gif(EGifPutExtensionBlock(file.get(), kLoopForEver.size(), kLoopForEver.data()));
  check_gif(EGifPutExtensionTrailer(file.get()));
  const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, static_cast<int>(frame_milliseconds / 10),
                                    NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> timing_bytes{};
  EGifGCBToExtension(&timing, timing_bytes.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) picture = draw(i);
    take_colours();
    check_gif(EGifPutExtension(file.get(), GRAPHICS_EXT_FUNC_CODE, timing_bytes.size(), timing_bytes.data()));
    check_gif(EGifPutImageDesc(file.get(), 0, 0, width, height, false,
                               picture.palette == first_palette ? nullptr : &map));
    check_gif(EGifPutLine(file.get(), picture.shades.data(), width * height));
  }
  file.reset();  // writes the trailer
  return bytes;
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
