#include "formats/formats.hpp"

namespace hashlife {

std::vector<std::string> write_document(const Store& store, const Document& document,
                                        const WriteOptions& options, ByteSink sink) {
  Writing out(store, document, options, std::move(sink));
  switch (const Format format = writable_format(format_name(options.format.value_or(Format::kRle)))) {
    case Format::kRle: write_rle(out); break;
    case Format::kMacrocell: write_macrocell(out); break;
    case Format::kCells: write_cells(out); break;
    case Format::kLife106: write_life_106(out); break;
    default: write_board(out, format);
  }
  out.flush();
  return std::move(out.notes);
}

}  // namespace hashlife
