#include <array>

#include "hashlife/period.hpp"

namespace hashlife {
namespace {

// The commonest objects of Catagolue's census of Life, and a few famous ones.
constexpr std::array<std::pair<std::string_view, std::string_view>, 40> kNames{{
    {"xp14_j9d0d9j", "tumbler"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp2_2a54", "clock"},
    {"xp2_318c", "beacon"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp4_37bkic", "mold"},
    {"xp4_ssj3744zw3", "mazing"},
    {"xp8_4b23021eaz57840c4d2", "Kok's galaxy"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xq10_o5995ozes88sezw33", "copperhead"},
    {"xq4_153", "glider"},
    {"xq4_27dee6", "MWSS"},
    {"xq4_27deee6", "HWSS"},
    {"xq4_6frc", "LWSS"},
    {"xq7_3nw17862z6952", "loafer"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs4_252", "tub"},
    {"xs4_33", "block"},
    {"xs5_253", "boat"},
    {"xs6_25a4", "barge"},
    {"xs6_356", "ship"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_696", "beehive"},
    {"xs6_bd", "snake"},
    {"xs7_178c", "eater 1"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs9_31ego", "integral sign"},
}};

}  // namespace

std::string common_name(std::string_view apgcode) {
  for (const auto& [code, name] : kNames) {
    if (code == apgcode) return std::string(name);
  }
  return "";
}

}  // namespace hashlife
