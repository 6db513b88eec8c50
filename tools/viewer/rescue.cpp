#include "viewer/rescue.hpp"

#include "hashlife/stop.hpp"
#include "viewer/answers.hpp"

namespace hashlife::cli {
namespace {

// A name may come from a pattern's comments, and hold anything.
std::string harmless_stem(const std::string& name) {
  std::string stem = stem_of(name).substr(0, 100);
  const auto is_odd = [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '.' && letter != '-';
  };
  std::ranges::replace_if(stem, is_odd, '_');
  stem.erase(0, stem.find_first_not_of(".-_"));
  return stem.empty() ? "pattern" : stem;
}

std::string rescue_into(const std::filesystem::path& folder, const Line& line) {
  const std::string stem = harmless_stem(line.opened->name) + "-edited";
  const char* const ending = handy_format(line.start) == Format::kRle ? ".rle" : ".mc";
  std::filesystem::path path = folder / (stem + ending);
  for (int n = 2; exists(symlink_status(path)); ++n)
    path = folder / (stem + "-" + std::to_string(n) + ending);
  std::string words = "your edits are saved in " + path.string();
  for (const std::string& note : line.start.save(path)) words += "; " + note;
  return words;
}

}  // namespace

std::string rescue(const Line& line) {
  const StopScope must_finish(line.start.universe());
  std::string failure;
  for (const bool is_temporary : {false, true}) {
    try {
      return rescue_into(
          is_temporary ? std::filesystem::temp_directory_path() : std::filesystem::current_path(), line);
    } catch (const std::exception& error) {
      failure += std::string(is_temporary ? "; " : ": ") + error.what();
    }
  }
  return "your edits to " + line.opened->name + " could not be saved" + failure;
}

}  // namespace hashlife::cli
