#pragma once

// Each format has a test that recognises it from the first lines of a file, a reader, and perhaps a writer.
// read.cpp tries the tests in an order that settles the overlaps between them.

#include "formats/reading.hpp"
#include "formats/writing.hpp"

namespace hashlife {

/// The first lines of a file that are not blank, each `unpasted`.
using Head = std::span<const std::string>;

bool is_macrocell(Head head);
void read_macrocell(Reading& in);
void write_macrocell(Writing& out);

bool has_rle_header(Head head);
bool is_bare_rle(Head head);
void read_rle(Reading& in);
void read_bare_rle(Reading& in);
void write_rle(Writing& out);

bool is_life_1x(Head head);
bool is_coordinate_list(Head head);
void read_life_1x(Reading& in);
void write_life_106(Writing& out);

bool is_mcell(Head head);
void read_mcell(Reading& in);

bool is_cells(Head head);
bool is_picture(Head head);
void read_cells(Reading& in);
void read_picture(Reading& in);
void write_cells(Writing& out);

bool is_apgcode(Head head);
void read_apgcode(Reading& in);

bool is_json_board(Head head);
bool is_separated_board(Head head);
void read_json_board(Reading& in);
void read_separated_board(Reading& in);
void write_board(Writing& out, Format format);

/// Reads a file of any format. Errors name `source` and the line. `member` chooses a file in a zip archive.
Parsed read_document(ByteSource bytes, const std::string& source, Store& store, const ReadOptions& options,
                     const std::string& member = "");

/// Returns notes on what the format could not hold. Whatever is refused is refused before any text is
/// written.
std::vector<std::string> write_document(const Store& store, const Document& document,
                                        const WriteOptions& options, ByteSink sink);

}  // namespace hashlife
