#pragma once

#include "hashlife/geometry.hpp"
#include "tree/coding.hpp"

namespace hashlife {

/// The most cells that are ever listed one by one, at 48 bytes each.
constexpr std::size_t kMostListedCells = 50'000'000;

using RunVisitor = std::function<void(const BigInt& x, const BigInt& y, std::uint64_t length)>;

/// Visits every longest run of live cells, in reading order, holding one band of nodes for each level.
void for_each_run(const Store& store, Node root, const RunVisitor& visit);

/// The same for runs of one state, other than 0.
using StateRunVisitor =
    std::function<void(const BigInt& x, const BigInt& y, std::uint64_t length, unsigned state)>;
void for_each_run(const Store& store, Node root, Coding coding, const StateRunVisitor& visit);

/// Throws `InputError` if it is more than `kMostListedCells`.
std::size_t checked_list_size(const BigInt& cells);

/// The live cells in reading order, if they are few enough.
std::vector<Point> list_cells(const Store& store, Node root);

/// The first `most` live cells that a walk down the tree meets, in reading order.
std::vector<Point> first_cells(const Store& store, Node root, std::size_t most);

}  // namespace hashlife
