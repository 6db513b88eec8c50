#include "hashlife/format.hpp"

#include "base/text.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

struct Names {
  std::string_view name;
  std::string_view extensions;  // none if the format is read only
};

// In the order of `Format`.
constexpr std::array<Names, 11> kFormats{{{"rle", "rle"},
                                          {"macrocell", "mc"},
                                          {"cells", "cells"},
                                          {"life106", "lif life"},
                                          {"json", "json"},
                                          {"csv", "csv"},
                                          {"tsv", "tsv"},
                                          {"life105", ""},
                                          {"mcell", ""},
                                          {"picture", ""},
                                          {"apgcode", ""}}};

std::optional<Format> find_writable(std::string_view word) {
  const std::string lower = lower_case(word);
  for (std::size_t i = 0; i < kFormats.size(); ++i) {
    for (const std::string_view extension : words(kFormats[i].extensions)) {
      if (lower == extension || lower == kFormats[i].name) return static_cast<Format>(i);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view format_name(Format format) { return kFormats[static_cast<std::size_t>(format)].name; }

Format writable_format(std::string_view name) {
  if (const auto format = find_writable(name)) return *format;
  throw InputError("cannot write the format " + in_quotes(name) +
                   ": choose rle, mc, cells, life106, json, csv or tsv");
}

std::optional<Format> format_of_path(const std::filesystem::path& path) {
  const std::string extension =
      (lower_case(path.extension().string()) == ".gz" ? path.stem() : path).extension().string();
  return extension.empty() ? std::nullopt : find_writable(extension.substr(1));
}

bool is_board(Format format) {
  return format == Format::kJson || format == Format::kCsv || format == Format::kTsv;
}

}  // namespace hashlife
