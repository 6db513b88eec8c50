#include "metacell/slow_machine.hpp"

#include "metacell/lesson.hpp"
#include "tree/edit.hpp"
#include "tree/regrow.hpp"
#include "tree/root.hpp"
#include "tree/sample.hpp"

namespace hashlife::metacell {

Machine::Machine(Hashlife& engine, Lattice found)
    : lattice(std::move(found)),
      store_(engine.store),
      annex_(Store::AnnexOf{store_}),
      slow_(annex_, engine.tuning),
      courses_(engine, lattice) {
  slow_.use(std::make_shared<Program>(Rule(), engine.program->kernel));  // of which it reads only the tick
  while (notes_.size() < slow_.stacks.size()) notes_.emplace_back(store_.budget());
}

Root Machine::tiles_of(const Root& cells) {
  return retrying(store_, [&] {
    const unsigned level = lattice.level + kLeafLevel - kTileBits;
    const auto leaf_of = [&](Id id) {
      Leaf leaf;
      for (std::size_t i = 0; i < 16; ++i)
        leaf.rows[i] = courses_.given(descendant(store_, {level, id}, 2, i % 4, i / 4));
      return annex_.make(leaf);
    };
    const Node aligned = padded(store_, shifted(store_, *cells, -lattice.offset), level + 1);
    return annex_.hold(regrown(store_, aligned, level, annex_, kLeafLevel, leaf_of));
  });
}

Root Machine::cells_of(const Root& tiles) {
  return retrying(store_, [&] {
    const auto square_of = [&](Id id) {
      const Leaf leaf = annex_.leaf(id);
      const auto tile = [&](std::size_t i) { return courses_.end_tile(leaf.rows[i]); };
      Quad parts{};
      for (std::size_t q = 0; q < 4; ++q) {
        const std::size_t first = q / 2 * 8 + q % 2 * 2;
        parts[q] =
            store_.make(lattice.level + 1, {tile(first), tile(first + 1), tile(first + 4), tile(first + 5)});
      }
      return store_.make(lattice.level + 2, parts);
    };
    const Node aligned = regrown(annex_, *tiles, kLeafLevel, store_, lattice.level + 2, square_of);
    return store_.hold(shifted(store_, trimmed(store_, aligned), lattice.offset));
  });
}

void Machine::prove_noted(const std::function<bool()>& should_stop) {
  for (SlowNotes& notes : notes_) {
    courses_.prove(notes.blocks, should_stop);
    notes.blocks.clear();
    notes.listed.clear();
  }
}

Root Machine::leap(const Root& tiles, const BigInt& periods, const std::function<bool()>& should_stop) {
  SlowLeap leap(slow_, courses_, notes_, periods, should_stop);
  const Root top =
      retrying(annex_, [&] { return annex_.hold(padded(annex_, *tiles, leap.top_level(tiles->level))); });
  Root later;
  for (std::optional<TilePlace> gap; !later;) {
    try {
      std::optional<Lesson> lesson;
      leap.run(top->level, [&] {
        if (gap) {
          lesson = lesson_at(*gap, annex_, *top, leap, courses_);
        } else {
          const Id result = leap.solve(top->level, Pace::kRemainder, annex_.children(top->level, top->id));
          later = annex_.hold(trimmed(annex_, {top->level - 1, result}));
        }
      });
      if (!lesson) break;
      // Proofs come first, so that little is learnt of a future that will not be.
      prove_noted(should_stop);
      courses_.learn(*lesson, should_stop);
      gap.reset();
    } catch (const NewSurroundings& met) {
      gap = met.place;
    }
  }
  // No period has followed the last one, to note its blocks.
  retrying(annex_, [&] {
    for (const CountedWindow& window : windows_at(annex_, *later, kLeafLevel))
      notes_[0].note_blocks(courses_, metacell::tiles_of(annex_, window.nodes).data());
  });
  prove_noted(should_stop);
  return later;
}

}  // namespace hashlife::metacell
