#pragma once

#include <span>
#include <string_view>

namespace hashlife::cli {

struct PageFile {
  std::string_view name;
  std::string_view text;
};

/// The files of `page/`, which Meson writes into `page_files.cpp.in`.
std::span<const PageFile> page_files();

}  // namespace hashlife::cli
