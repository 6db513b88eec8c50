// Our PNG and GIF writers, judged by libpng and giflib.

#include <gif_lib.h>
#include <png.h>

#include "hashlife/render.hpp"
#include "render/frames.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("PNG, GIF and the terminal have the colours of a rule file") {
  const Rule rule = Rule::from_definition(
      "@RULE Flags\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,2\n"
      "@COLORS\n0 1 2 3\n1 200 0 0\n2 0 0 100\n");
  const std::vector<Cell> cells{{{0, 0}, 1}, {{0, 1}, 2}, {{1, 1}, 2}};
  const std::vector<Pattern> frames{Universe().from_states(cells, rule)};
  const std::vector<Colour> expected{{200, 0, 0}, {1, 2, 3}, {0, 0, 100}, {0, 0, 100}};
  const Picture picture = render(frames[0], {{0, 0}, 2, 2});
  CHECK(picture.coloured_text() == "\x1b[38;2;200;0;0m\x1b[48;2;0;0;100m▀\x1b[38;2;1;2;3m▀\x1b[0m\n");
  const Picture far = render(frames[0], {{0, 0}, 1, 1, 1});
  CHECK(far.palette[far.shades[0]].blue > 50);  // the commoner state

  const std::string png = picture.png();
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
  image.format = PNG_FORMAT_RGB;
  std::vector<Colour> pixels(4);
  REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  CHECK(pixels == expected);

  const Scratch folder;
  write_file(folder / "flags.gif", gif(frames, {{0, 0}, 2, 2}, 50));
  GifFileType* file = DGifOpenFileName((folder / "flags.gif").c_str(), nullptr);
  REQUIRE(DGifSlurp(file) == GIF_OK);
  for (std::size_t i = 0; i < 4; ++i) {
    const GifColorType colour = file->SColorMap->Colors[file->SavedImages[0].RasterBits[i]];
    CHECK(Colour{colour.Red, colour.Green, colour.Blue} == expected[i]);
  }
  DGifCloseFile(file, nullptr);
}

TEST_CASE("text, PNG and GIF hold the picture") {
  const Pattern glider = Universe().parse(kGlider);
  CHECK(render(glider, {{0, 0}, 3, 3}).text() == " ▀▄\n▀▀▀\n");

  const Viewport view{{-1, -1}, 15, 18, 0, 3};
  const Picture picture = render(glider, view);
  const std::string png = picture.png();
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
  image.format = PNG_FORMAT_GRAY;
  std::vector<std::uint8_t> grey(picture.shades.size());
  REQUIRE(png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr) != 0);
  for (std::size_t i = 0; i < grey.size(); ++i)
    CHECK((grey[i] > 128) == glider.alive({BigInt(i % 15 / 3) - 1, BigInt(i / 15 / 3) - 1}));

  // Followed, a glider is in the same place after each period.
  const Scratch folder;
  write_file(folder / "glider.gif", gif(animation_frames(glider, {.frames = 8, .follow = true}), view, 50));
  GifFileType* file = DGifOpenFileName((folder / "glider.gif").c_str(), nullptr);
  REQUIRE(DGifSlurp(file) == GIF_OK);
  REQUIRE(file->ImageCount == 8);
  for (int frame = 0; frame < 8; ++frame) {
    CHECK(std::equal(picture.shades.begin(), picture.shades.end(), file->SavedImages[frame].RasterBits) ==
          (frame % 4 == 0));
  }
  DGifCloseFile(file, nullptr);
}

TEST_CASE("pictures of noise come back whole, at every length round a change of the GIF's codes") {
  Random random(29);
  const Scratch folder;
  for (unsigned round = 0; round < 160; ++round) {
    const unsigned width = round < 20    ? 1 + round
                           : round < 150 ? std::array{245U, 760U, 1800U, 3930U}[round % 4] + round / 4
                                         : 700;
    Picture picture{width, round < 150 ? 1U : 300U};
    const int most = round < 150 ? 255 : 255 >> (round - 150);
    while (picture.shades.size() < std::size_t{picture.width} * picture.height)
      picture.shades.push_back(pick(random, 0, most));

    write_file(folder / "noise.gif",
               encoded_gif({picture.width, picture.height}, 1, [&](std::size_t) { return picture; }, 50));
    GifFileType* file = DGifOpenFileName((folder / "noise.gif").c_str(), nullptr);
    REQUIRE(DGifSlurp(file) == GIF_OK);
    CHECK(std::equal(picture.shades.begin(), picture.shades.end(), file->SavedImages[0].RasterBits));
    DGifCloseFile(file, nullptr);

    const std::string png = picture.png();
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_memory(&image, png.data(), png.size()) != 0);
    image.format = PNG_FORMAT_RGB;
    std::vector<Colour> pixels(picture.shades.size());
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
    CHECK(std::ranges::equal(pixels, picture.shades, {}, {},
                             [&](std::uint8_t shade) { return picture.palette[shade]; }));
  }
}

}  // namespace
}  // namespace hashlife::test
