// The commands that make one pattern from others.

#include "cli/session.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/find.hpp"
#include "hashlife/metafy.hpp"

namespace hashlife::cli {
namespace {

// A command whose options are steps, which are taken in the order given.
struct Stepwise : Producer {
  using Step = std::function<Pattern(const Pattern&)>;

  // For an option that is a step: `apply(pattern, parse(text))`.
  template <class Parse, class Apply>
  Parser<void> step(Parse parse, Apply apply) {
    return [this, parse = std::move(parse), apply](const std::string& text) {
      steps.emplace_back(
          [=, value = parse(text)](const Pattern& pattern) { return std::invoke(apply, pattern, value); });
    };
  }

  Parser<void> turn(const Parser<std::string>& name_for, const std::string& choices) {
    const auto parse = [=](const std::string& text) {
      for (const Orientation orientation : Orientation::all()) {
        if (name_of(orientation) == name_for(text)) return orientation;
      }
      throw InputError("'" + text + "' is not " + choices);
    };
    return step(parse, [this](const Pattern& pattern, Orientation orientation) {
      if (const std::string warning = turn_warning(pattern.rule(), orientation); !warning.empty())
        note(warning);
      return turned(pattern, orientation);
    });
  }

  static std::string rotation(const std::string& text) {
    const BigInt degrees = parse_integer(text) % 360;
    return degrees == 0 ? "identity" : "rotate " + degrees.to_string();
  }

  std::vector<Step> steps;
  Option shift{this, "--shift", "X,Y", "Move right and down", step(parse_point, moved)};
  Option rotate{this, "--rotate", "DEGREES",
                "Turn clockwise about the cell (0,0), or a grid's middle: 90, 180 or 270",
                turn(rotation, "a multiple of 90")};
  Option flip{this, "--flip", "AXIS",
              "Mirror: x negates x, y negates y, diagonal swaps them; or antidiagonal",
              turn([](const std::string& axis) { return "flip " + axis; }, "x, y, diagonal or antidiagonal")};
};

struct Edit : Stepwise {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Option crop{this, "--crop", "X,Y,W,H", "Keep only this window", step(parse_window, &Pattern::cropped)};
  Option erase{
      this, "--erase", "X,Y,W,H", "Clear this window",
      step(parse_window, [](const Pattern& all, const Rect& window) { return all - all.cropped(window); })};
  Option recentre{this, "--recentre,--recenter", "", "Centre the bounds on (0,0)",
                  [this](const std::string&) { steps.emplace_back(centred); }};
  Option to_origin{this, "--to-origin", "", "Put the top left corner of the bounds at (0,0)",
                   [this](const std::string&) { steps.emplace_back(at_origin); }};
  Count generation{this, "--generation", "N", "Set the generation count"};

  int work() override {
    Pattern pattern = begin(*file);
    if (generation) pattern = pattern.with_generation(*generation);
    for (const Step& next : steps) pattern = next(pattern);
    return deliver(pattern);
  }
};

struct Combine : Stepwise {
  std::vector<std::pair<std::string, std::size_t>> sources;  // each with the number of steps before it
  Option files{this, "FILE", "TEXT",
               "Two patterns or more; the first gives the generation, grid and comments",
               [this](const std::string& source) { sources.emplace_back(source, steps.size()); }};
  Number operation{this, "--op", "NAME", "union (the default), intersection, difference or xor",
                   one_of({"union", "intersection", "difference", "xor"})};
  Option phase{this, "--phase", "N", "Advance by N generations",
               step(parse_count, [this](const Pattern& part, const BigInt& by) {
                 return part.advance(by, control(part));
               })};

  Pattern after_steps(Pattern part, std::size_t source) {
    const std::size_t end = source + 1 < sources.size() ? sources[source + 1].second : steps.size();
    for (std::size_t next = sources[source].second; next < end; ++next) part = steps[next](part);
    return part;
  }

  int work() override {
    if (sources.size() < 2) throw InputError("give two patterns or more (see 'hashlife combine --help')");
    if (sources[0].second > 0)
      throw InputError("a move or a phase acts on the pattern before it, and there is none");
    Pattern all = after_steps(begin(sources[0].first), 0);
    for (std::size_t source = 1; source < sources.size(); ++source) {
      const Pattern own = load(sources[source].first);
      const Pattern part = after_steps(own.with_rule(own.rule().on(all.rule().grid())), source);
      check_combinable(all, part);
      all = *operation == 0   ? all | part
            : *operation == 1 ? all & part
            : *operation == 2 ? all - part
                              : all ^ part;
    }
    return deliver(all);
  }
};

struct Find : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text needle{this, "NEEDLE", "TEXT", "The pattern to find", kRequired};
  Flag any_orientation{this, "--any-orientation", "Also turned or mirrored"};
  Flag any_phase{this, "--any-phase", "In any phase of its period"};
  Number margin{this, "--margin", "N", "How far round its cells a match must be clear (default: 1)",
                from(0, 64)};
  Number most{this, "--list", "N", "List up to this many matches, by their top left corners (default: 10)",
              from(0, 1'000'000)};
  Text replacement{this, "--replace", "TEXT", "Put this pattern in the place of each match"};
  Flag remove{this, "--remove", "Take the matches out"};

  // The list is held until it is printed, so it must fit under the cap.
  std::vector<Match> listed(const Found& found) {
    const std::size_t count = std::min<BigInt>(found.count, most.value_or(10)).low_bits();
    const std::size_t needed = count * 768 + universe().stats().memory;
    if (needed > resources_.memory) {
      throw MemoryError("out of memory: listing " + with_commas(count) + " matches needs about " +
                        size_text(needed) + "; give a larger --memory or a smaller --list");
    }
    std::vector<Match> matches;
    for (const Matches& form : found.by_form) {
      if (matches.size() == count) break;
      const std::optional<Course> course = form.course();
      for (const Point& corner : form.corners.some_cells(count - matches.size())) {
        matches.push_back({corner, form.orientation, form.phase});
        if (course) matches.back().course = course->moved(corner);
      }
    }
    return matches;
  }

  int work() override {
    refuse_both(replacement, remove);
    if ((replacement || remove) && !output_)
      throw InputError("--replace and --remove need -o, to say where the result goes");
    const Pattern whole = begin(*file);
    const Pattern part = load(*needle);
    const Pattern instead = replacement ? load(*replacement) : universe().from_cells({});
    const FindOptions how{any_orientation.given(), any_phase.given(), margin.value_or(1), control(whole)};
    const Found found = find(whole, part, how);
    const std::vector<Match> matches = listed(found);
    if (output_) {
      const Pattern changed = replace(whole, found, part, instead, how.control);
      write(replacement || remove ? changed : whole - changed);
    }
    Report report(found);
    report.add_list("matches", matches.size(), [&](std::size_t i) { return json_of(matches[i]); });
    Rows rows{{"orientation", "phase", "x", "y"}};
    for (const auto& [corner, orientation, phase, course] : json_ ? std::span<const Match>() : matches) {
      rows.push_back({name_of(orientation), phase.to_string(), corner.x.to_string(), corner.y.to_string()});
      if (course) add_course(rows, *course);
    }
    report.tabulate(rows);
    if (found.count > matches.size() && !matches.empty())
      report.say("(and " + with_commas(found.count - matches.size()) + " more)");
    return print(report, found.count > 0);
  }
};

struct Metafy : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text off{this, "--off", "FILE", "The tile for a dead cell", kRequired};
  Text on{this, "--on", "FILE", "The tile for a live cell", kRequired};
  Number times{this, "--times", "N", "Do it this many times over (default: 1)", from(0, 8192)};
  Window area{this, "--area", "X,Y,W,H",
              "The cells to replace (default: its grid, or the least power-of-two square round it)"};
  Count side{this, "--side", "N", "The side of a tile, a power of two (default: the least that holds both)"};

  int work() override {
    const Pattern pattern = load(*file);
    // The tiles work in their own rule, whichever they are to follow.
    const Pattern dead = begin(read(*off, Reading::kAsWritten));
    const Pattern alive = read(*on, Reading::kAsWritten).pattern;
    return deliver(metafy(pattern, dead, alive, {area.if_given(), side.if_given(), times.value_or(1)}));
  }
};

struct Demetafy : Producer {
  Text file{this, "FILE", "TEXT", kPatternHelp, kRequired};
  Text off{this, "--off", "FILE", "The tile for a dead cell", kRequired};
  Text on{this, "--on", "FILE", "The tile for a live cell", kRequired};
  Count side{this, "--side", "N", "The side of a tile, a power of two (default: the least that holds both)"};

  int work() override {
    const Pattern pattern = begin(*file);
    const Pattern dead = read(*off, Reading::kAsWritten).pattern;
    return deliver(demetafy(pattern, dead, read(*on, Reading::kAsWritten).pattern, side.if_given()));
  }
};

}  // namespace

Entries edit_commands() {
  return {{"edit",
           make<Edit>,
           "Shift, turn, mirror, crop or recentre a pattern, in the order given",
           {"gun.rle --rotate 90 --shift 100,-20 -o turned.rle",
            "vast.mc --crop 1e9,1e9,200,100 --to-origin -o -"}},
          {"combine",
           make<Combine>,
           "Join, intersect or subtract patterns; a move or phase acts on the pattern before it",
           {"glider.rle glider.rle --phase 2 --flip x --shift 20,0 -o crash.rle",
            "after.mc before.mc --op difference -o new.mc"}},
          {"find",
           make<Find>,
           "Count, locate or replace isolated copies of a small pattern; -o alone writes just the matches",
           {"ash.mc xq4_153 --any-orientation --any-phase", "ash.mc xs4_33 --replace xs4_252 -o tubs.mc"}},
          {"metafy",
           make<Metafy>,
           "Replace each cell by one of two tiles",
           {"glider.rle --off otca_0.mc.gz --on otca_1.mc.gz -o meta.mc",
            "blinker.rle --off 0.mc --on 1.mc --area -2,-2,7,5 --times 2 -o meta.mc"}},
          {"demetafy",
           make<Demetafy>,
           "Read a pattern of two kinds of tile back as the small one that it stands for",
           {"meta.mc --off otca_0.mc.gz --on otca_1.mc.gz -o small.rle"}}};
}

}  // namespace hashlife::cli
