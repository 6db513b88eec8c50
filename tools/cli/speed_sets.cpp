#include "cli/race.hpp"

namespace hashlife::cli {
namespace {

// Populations are bgolly's.
Workload listed(const std::string& file, const char* jump, const char* population) {
  const std::string name = file.substr(file.rfind('/') + 1);
  return {name.substr(0, name.find('.')), file, parse_count(jump), population};
}

}  // namespace

std::vector<Workload> built_in_workloads() {
  return {
      {"acorn", "bo$3bo$2o2b3o!", 5206, "633"},
      {"lidka", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, "1625"},
      {"gosper-gun",
       "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
       30'000'000'000'000, "5000000000036"},
      {"soup256", "", 8192, "", 256}};
}

std::vector<SpeedSet> speed_sets() {
  return {
      {"--suite",
       "Race on the ten patterns of the speed suite",
       "bgolly",
       {listed("metapixel-p216-gun.mc.gz", "2^24", "121434875"),
        listed("demonoid-c512-hashlife-friendly.mc.gz", "2^24", "106639"),
        listed("unlimited-novelty.mc", "2^19", "2130658"), listed("metacatacryst.mc", "2^32", "96610819553"),
        listed("gotts-dots.mc", "2^56", "121171314114334575"), listed("caterpillar.mc.gz", "2^8", "11976812"),
        listed("gemini.mc.gz", "2^16", "847373"), listed("pi.mc.gz", "2^30", "1189483"),
        listed("QGC1.mc.gz", "2^13", "64723"), listed("soup1024.mc.gz", "2^13", "34977")}},
      {"--wide",
       "Race on twelve computers and constructors",
       "bgolly",
       {listed("loizeau-8bit-computer.mc.gz", "2^24", "1653577"),
        listed("universal-turing-machine.rle.gz", "2^26", "347835"),
        listed("hex-3digit-7seg.mc.gz", "2^20", "281726"),
        listed("lisp-print-life.mc.gz", "2^28", "109535668957"),
        listed("lisp-print-varlife.mc.gz", "2^22", "4928762"),
        listed("tetris-life.mc.gz", "2^24", "27511885221"),
        listed("orthogonoid-synthesis.rle.gz", "2^20", "264608"),
        listed("slow-demonoid.rle.gz", "2^19", "71916"), listed("silverfish.rle.gz", "2^13", "216212"),
        listed("camelship-p3948264.mc.gz", "2^23", "274479"),
        listed("mersenne-44497.mc.gz", "2^27", "3581478"), listed("hbk_gun.mc.gz", "2^17", "6149505")}},
      {"--long",
       "Race on six runs that take Golly minutes and some gigabytes",
       "bgolly",
       {listed("pi.mc.gz", "2^35", "1190041"), listed("lisp-print-varlife.mc.gz", "2^27", "4928762"),
        listed("Self-Rep/Devore/Devore-rep.rle", "2^31", "308853"),
        listed("Codd-linear-rep.mc.gz", "2^22", "24593406"),
        listed("loopship2000260c40007022.mc.gz", "2^25", "442431"), listed("QGC1.mc.gz", "2^18", "64590")}},
      {"--chaos",
       "Race on six soups, in five rules",
       "quicklife",
       {listed("soup1024.mc.gz", "8192", "34977"),
        {"soup4096", "", 4096, "", 4096},
        listed("drylife256.rle.gz", "16384", "46879"),
        listed("daynight1024.rle.gz", "8192", "370990"),
        listed("life34-64.rle.gz", "4096", "741229"),
        listed("isotropic64.rle.gz", "8192", "1852970")}},
      {"--many-states",
       "Race on the four patterns of the many-state suite",
       "bgolly",
       {listed("WireWorld/primes.mc", "2^24", "62037"), listed("Loops/Evoloop.rle", "2^14", "285820"),
        listed("Turmites/ComputerArt.rle", "2^22", "9693"),
        listed("Generations/Delta.rle", "5120", "65951")}}};
}

}  // namespace hashlife::cli
