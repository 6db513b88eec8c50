#include "hashlife/universe.hpp"

#include <cerrno>

#include "formats/formats.hpp"
#include "hashlife/machine.hpp"
#include "pattern/shared.hpp"
#include "tree/builder.hpp"
#include "tree/edit.hpp"

namespace hashlife {
namespace {

unsigned checked_base_side(unsigned side) {
  if (side != 0 && side != 32 && side != 64) throw InputError("the base case must be 32 or 64 cells wide");
  return side;
}

// Nothing can be collected in the middle of reading. A short input is kept, and read again if memory runs
// out. For a long one, which may be a stream, room is made beforehand.
Parsed read_with_room(Store& store, const ByteSource& bytes, const std::string& name,
                      const ReadOptions& options, const std::string& member) {
  constexpr std::size_t kShortInput = std::size_t{256} << 10;
  std::string start;
  for (std::array<char, 4096> block; start.size() < kShortInput;) {
    const std::size_t size = bytes(block.data(), block.size());
    if (size == 0)
      return retrying(store, [&] { return read_document(bytes_of(start), name, store, options, member); });
    start.append(block.data(), size);
  }
  const Budget& budget = store.budget();
  if (budget.used() > budget.limit() / 4) collect(store, budget.limit() / 8);
  const auto whole = [&, first = bytes_of(start)](char* buffer, std::size_t size) {
    const std::size_t got = first(buffer, size);
    return got > 0 ? got : bytes(buffer, size);
  };
  return read_document(whole, name, store, options, member);
}

}  // namespace

Pattern Universe::holding(Document document) const {
  using Data = Pattern::Data;
  return Pattern({*this,
                  std::make_shared<Data::Cells>(Data::Cells{Access(*this).store().hold(document.root)}),
                  std::make_shared<const Rule>(std::move(document.rule)), std::move(document.generation),
                  std::make_shared<const std::vector<std::string>>(std::move(document.comments))});
}

Loaded Universe::read(const ByteSource& bytes, const std::string& name, const ReadOptions& options,
                      const std::string& member) const {
  const Access access(*this);
  const Parsed parsed =
      read_with_room(access.store(), bytes, name, options, member.empty() ? options.member : member);
  return {holding(parsed), parsed.format, parsed.board, parsed.has_position, parsed.notes};
}

Universe::Core::Core(const UniverseOptions& options)
    : store(options.memory > 0 ? options.memory : default_memory(),
            options.threads == 1 ? 1 : std::min(options.threads > 0 ? options.threads : ~0U, usable_cores())),
      engines(store, find_kernel(options.kernel), options.engine,
              {.base_side = checked_base_side(options.base_side), .beat = options.beat}, options.device,
              options.device_memory) {
  store.budget().should_stop = options.should_stop;
}

Universe::Universe(const UniverseOptions& options) : core_(std::make_shared<Core>(options)) {}

Loaded Universe::read_file(const std::filesystem::path& path, const ReadOptions& options) const {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw InputError(path.string() + ": it is a folder, not a pattern");
  // A path may go on into a zip archive.
  std::filesystem::path file = path;
  while (file.has_relative_path() && !exists(file, ignored)) file = file.parent_path();
  if (!is_regular_file(file, ignored)) file = path;
  ReadOptions beside = options;
  beside.rule_folders.insert(beside.rule_folders.begin(), file.has_parent_path() ? file.parent_path() : ".");
  return read(bytes_of_file(file, core_->store.budget()), file.string(), beside,
              file == path ? "" : path.lexically_relative(file).generic_string());
}

Loaded Universe::read_standard_input(const ReadOptions& options) const {
  return read(bytes_of_file(std::nullopt, core_->store.budget()), "standard input", options);
}

Loaded Universe::read_stream(std::istream& in, const std::string& name, const ReadOptions& options) const {
  return read(bytes_of(in), name, options);
}

Loaded Universe::read_text(std::string_view text, const ReadOptions& options) const {
  return read(bytes_of(text), "the pattern text", options);
}

Pattern Universe::from_cells(std::span<const Point> cells, const Rule& rule) const {
  const auto build = [&](Store& store) {
    UnorderedBuilder builder(store);
    for (const Point& cell : cells) builder.add(cell);
    return builder.finish();
  };
  return with_tree(holding({}), build).with_rule(rule);
}

Pattern Universe::filled(const Rect& area, const Rule& rule) const {
  return with_tree(from_cells({}), [&](Store& store) { return hashlife::filled(store, area); })
      .with_rule(rule);
}

Pattern Universe::adopt(const Pattern& pattern) const {
  Core& other = *pattern.data_->universe.core_;
  if (&other == core_.get()) return pattern;
  const Pattern like = holding({kEmptyRoot, pattern.rule(), pattern.generation(), pattern.comments()});
  const std::scoped_lock lock(core_->mutex, other.mutex);
  const Access theirs(pattern);
  // Either side may run short of memory.
  return with_tree(like, [&](Store& store) {
    return retrying(other.store, [&] { return copied(other.store, root_of(pattern), store); });
  });
}

Stats Universe::stats() const {
  const std::lock_guard lock(core_->mutex);
  Stats stats = core_->engines.hashlife.stats();
  stats.kernel = core_->engines.kernel.name;
  stats.tile_steps = core_->engines.tile_steps;
  stats.memory_wanted = core_->engines.hashlife.memory.memory_wanted();
  core_->engines.metacells.add_to(stats);
  core_->engines.device.add_to(stats);
  return stats;
}

std::vector<std::string> Universe::take_notes() const {
  const std::lock_guard lock(core_->mutex);
  return core_->engines.device.take_notes();
}

void Universe::collect() const {
  const std::lock_guard lock(core_->mutex);
  core_->cache.reset();
  core_->engines.hashlife.memory.forget();
  core_->engines.metacells.drop_machine();
  core_->engines.device.drop_table();
  hashlife::collect(core_->store, 0);
}

}  // namespace hashlife
