#include "hashlife/catalyse.hpp"

#include "cli/listing.hpp"
#include "cli/searching.hpp"

namespace hashlife::cli {
namespace {

std::string why_catalyses_incomplete(const Catalyses& all) {
  if (all.is_finished()) return all.is_quick ? "NO: --quick can lose solutions" : "yes";
  return "NO: unfinished, with " + with_commas(all.count()) + " of " + with_commas(all.units) +
         " units of work done";
}

struct Catalyse : Resumable<Listing> {
  static Parser<unsigned> generations() { return from(1, CatalystJob::kMostGenerations); }

  Text files{this, "FILE", "TEXT", "The reaction: a file, -, or an RLE string. With --merge, saved searches",
             kRepeated};
  Text catalysts{this, "--catalyst", "PATTERN",
                 "A still life or a name like eater1, and perhaps ,recovery=N and ,most=N; give it again for "
                 "more (default: all the built-in ones)",
                 kRepeated};
  Number most{this, "--most", "K", "Place up to so many (default: 1)", from(1, CatalystJob::kMostCatalysts)};
  Given<Between> window{this, "--window", "A..B",
                        "When the first contact comes; without --length, that of every catalyst",
                        Between::parse};
  Number length{this, "--length", "N", "All are back N generations after the first contact", generations()};
  Number by{this, "--by", "GEN", "All are back by this generation", generations()};
  Number recovery{this, "--recovery", "N", "The longest that one may be absent (default: its own, mostly 10)",
                  generations()};
  Number rest{this, "--rest", "N", "All are then present together for so long (default: 10)", generations()};
  Given<Between> transparent{this, "--transparent", "N",
                             "At most so many are transparent; 1..1 is exactly one (default: any)",
                             CatalystJob::up_to};
  Window area{this, "--area", "X,Y,W,H", "Keep the catalysts in here"};
  Text want{this, "--want", "PATTERN", "Keep those in which this appears, in any place and orientation"};
  Given<Point> want_at{this, "--want-at", "X,Y", "It must be as drawn, with its top left corner here",
                       parse_point};
  Given<Between> want_when{this, "--want-when", "RANGE", "It must be there at such a generation: 77, 60..90",
                           Between::parse};
  Text makes{this, "--makes", "APGCODE", "Keep those whose products include this; give it again for more",
             kRepeated};
  Given<Between> ships_out{this, "--ships-out", "RANGE",
                           "Keep those that send out so many spaceships: 0, 1.., 2..4", Between::parse};
  Flag clean{this, "--clean", "Keep those that leave nothing but what is asked for"};
  Flag quick{this, "--quick", "Take shortcuts that can lose solutions; a deep search needs them"};

  Catalyse() { output_.help += "; any other name is a checkpoint"; }

  // Limits are taken from the end, since RLE has commas of its own.
  Catalyst catalyst_of(std::string text) {
    Catalyst catalyst;
    for (std::size_t comma = text.rfind(','); comma != std::string::npos; comma = text.rfind(',')) {
      const std::vector<std::string> limit = parts_of(text.substr(comma + 1), "=");
      if (limit.size() != 2 || (limit[0] != "recovery" && limit[0] != "most")) break;
      (limit[0] == "most" ? catalyst.most : catalyst.recovery) =
          parsed("--catalyst: " + limit[0], limit[1], generations());
      text.resize(comma);
    }
    const bool is_word = text.find_first_of("!$/._\n[") == std::string::npos && text != "-";
    if (Catalyst::is_built_in(text) || (is_word && !std::filesystem::exists(text))) {
      catalyst.shape = text;
    } else {
      catalyst.shape = load(text);
    }
    return catalyst;
  }

  CatalystJob job() {
    if (files.all.size() != 1) throw InputError("give one reaction, or saved searches after --merge");
    CatalystJob job{load(*files)};
    if (!window)
      throw InputError("give the generations in which the first contact may come, like --window 1..40");
    for (const std::string& text : catalysts.all) job.catalysts.push_back(catalyst_of(text));
    job.most = most.value_or(job.most);
    job.window = *window;
    job.length = length.if_given();
    job.by = by.if_given();
    job.recovery = recovery.if_given();
    job.rest = rest.value_or(job.rest);
    job.transparent = *transparent;
    job.area = area.if_given();
    if (want) job.want = load(*want);
    job.want_at = want_at.if_given();
    job.want_when = want_when.if_given();
    job.products = {.wanted = makes.all, .clean = clean.given(), .ships_out = *ships_out};
    job.is_quick = quick.given();
    return job;
  }

  // Where the search itself is saved; empty for nowhere.
  std::string saved_file() {
    const bool is_output = output_ && !claim_output();
    if (is_output && checkpoint_)
      throw InputError("with --checkpoint, end -o in .rle, .mc, .txt, .png or .svg");
    const std::string file = is_output ? *output_ : *checkpoint_;
    if (!file.empty() && !names_a_file(file)) throw InputError("a search cannot be resumed from " + file);
    return file;
  }

  int show(const Catalyses& all) {
    std::vector<const Catalysis*> results;
    results.reserve(all.results.size());
    for (const Catalysis& result : all.results) results.push_back(&result);
    deliver(Report(all, {{"complete", why_catalyses_incomplete(all)}}), all.rule, all.findings(),
            [&](std::size_t i) { return json_of(RuledCatalysis{*results[i], all.rule}); });
    return all.is_finished() && results.empty() ? kAnsweredNo : kDone;
  }

  int work() override {
    if (merge_) {
      const auto sum = merged<Catalyses>(
          files.all, {&catalysts, &most, &window, &length, &by, &recovery, &rest, &transparent, &area, &want,
                      &want_at, &want_when, &makes, &ships_out, &clean, &quick});
      if (const std::string file = saved_file(); !file.empty()) save_to(file, sum);
      return show(sum);
    }
    const CatalystJob asked = job();
    if (output_ && is_one_file(*output_, *files))
      throw InputError("the output would replace the input, " + *files);
    const std::string file = saved_file();
    CatalystSearch search(asked, resumable_options(file));
    // A search that has no file of its own is saved beside the output.
    const auto rescue = [&] {
      if (!file.empty() || !output_ || !names_a_file(*output_)) return;
      const std::string partial = partial_name(*output_, ".catalyses");
      save_to(partial, search.result());
      warn("what was found is saved in " + partial + "; to go on, add --checkpoint with that name");
    };
    const auto salvage = [&] {
      const StopScope shield(universe());
      rescue();
      spare_file();
      show(search.result());
    };
    run_search(search, file, "of its " + with_commas(search.result().units) + " units of work", salvage);
    try {
      return show(search.result());
    } catch (const Error&) {
      rescue();
      throw;
    }
  }
};

}  // namespace

Entries catalyse_commands() {
  return {{"catalyse",
           make<Catalyse>,
           "Place catalysts round a reaction so that all recover",
           {"pi.rle --window 1..30 -o ways.png",
            "herschel.rle --catalyst block --most 3 --window 1..60 --recovery 40 --want herschel.rle",
            "pi.rle --catalyst eater1 --catalyst block,recovery=40,most=1 --most 5 --window 1..40 --quick",
            "--merge part*.catalyses -o ways.rle"}}};
}

}  // namespace hashlife::cli
