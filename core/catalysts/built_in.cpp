#include "catalysts/built_in.hpp"

#include "base/text.hpp"

namespace hashlife::catalysts {
namespace {

std::string letters_of_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return letters == "eater" ? "eater1" : letters;
}

}  // namespace

std::span<const BuiltIn> built_ins() {
  static const std::vector<BuiltIn> all{
      {"block", "2o$2o!", 10, {}},
      {"beehive", "b2o$o2bo$b2o!", 10, {}},
      {"loaf", "b2o$o2bo$obo$bo!", 10, {}},
      {"boat", "2o$obo$bo!", 10, {}},
      {"tub", "bo$obo$bo!", 10, {}},
      {"ship", "2o$obo$b2o!", 12, {}},
      {"eater1", "2b2o$bobo$bo$2o!", 10, Box{3, -1, 4, 1}, 2},
      {"eater2", "3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!", 10, Box{4, -1, 7, 2}, 4},
      {"eater3", "3bo$2bobo$3bo2$b5o$bo4bo$4bo2bo$4b2obo2bo$bo5bobobo$obo4bo2bo$o2bo2b2o$b2o!", 10,
       Box{-1, 6, 5, 12}, 4},
      {"eater5", "7b2o$3bo3b2o$2bobo$bobo$bo$2o!", 10, Box{2, -1, 8, 3}, 4},
      {"7x9-eater", "bo3b2o$obo3bo$2o3bo$4bo$5obo$o4b2o$b3o$3bob2o$4bobo!", 10, Box{0, -1, 4, 2}, 4},
      {"snake", "2o$o$bo$2o!", 10, Box{-1, 4, 2, 4}},
      {"hook-with-tail", "2bobo$bob2o$bo$2o!", 10, Box{2, -1, 5, -1}},
      {"claw-with-tail", "4b2o$2bo2bo$bob2o$bo$2o!", 10, Box{3, -1, 6, 2}, 4},
      {"beehive-with-tail", "3b2o$2bo2bo$bob2o$bo$2o!", 10, Box{3, -1, 6, 1}, 3},
      {"bookends", "2b2o$o2bo$3o2$3o$o2bo$2b2o!", 10, Box{-1, 1, 0, 5}, 2},
      {"block-on-long-hook", "4b2o$3bobo$3bo$2obo$2ob2o!", 10, Box{4, -1, 6, 2}, 4},
      {"eater1-with-ship", "5b2o$5bobo$6b2o$2b2o$bobo$bo$2o!", 10, Box{3, 0, 8, 4}, 4},
      {"sidesnagger", "6bo$5bobo$4bo2bo3b2o$5b2o4b2o$bo$obo$2o$6b2o$6b2o!", 24, Box{0, -1, 12, 7}, 4},
      {"heart-of-the-snark", "8bo$4b2obobo$3bobobobo$o2bobobobob2o$4ob2o2bo2bo$4bo4b2o$2bobo$2b2o!", 10,
       Box{2, 0, 7, 3}, 4}};
  return all;
}

const BuiltIn* built_in_named(std::string_view name) {
  for (const BuiltIn& known : built_ins()) {
    if (letters_of_name(known.name) == letters_of_name(name)) return &known;
  }
  return nullptr;
}

}  // namespace hashlife::catalysts
