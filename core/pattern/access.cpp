#include "pattern/shared.hpp"

namespace hashlife {

Access::Access(const Universe& universe, const std::function<bool()>& should_stop, bool is_shield)
    : core_(*universe.core_), lock_(core_.mutex), stop_(core_.store.budget(), should_stop, is_shield) {}
Access::Access(const Pattern& pattern) : Access(pattern.data_->universe) {}
Access::Access(const Pattern& pattern, const Control& control)
    : Access(pattern.data_->universe, control.should_stop) {}

Store& Access::store() const { return core_.store; }
std::unique_ptr<Cache>& Access::cache() const { return core_.cache; }
EngineKind Access::engine() const { return core_.engines.kind; }
std::shared_ptr<const Program> Access::program(const Rule& rule) const {
  return core_.engines.program_for(rule);
}

Hashlife& Access::hashlife(const Rule& rule) const {
  core_.engines.hashlife.use(program(rule));
  return core_.engines.hashlife;
}

std::uint64_t Access::work() const {
  const Engines& engines = core_.engines;
  return engines.hashlife.work().total + engines.metacells.work() + engines.tile_steps +
         engines.device.squares();
}

const Root& Access::held_root(const Pattern& pattern) { return pattern.data_->cells->root; }

Pattern Access::with_root(const Pattern& like, Root root, BigInt generation) {
  const Pattern::Data& old = *like.data_;
  return Pattern({old.universe, std::make_shared<Pattern::Data::Cells>(Pattern::Data::Cells{std::move(root)}),
                  old.rule, std::move(generation), old.comments});
}

StopScope::StopScope(const Universe& universe, std::function<bool()> should_stop)
    : should_stop_(std::move(should_stop)),
      access_(std::make_unique<Access>(universe, should_stop_, !should_stop_)) {}

StopScope::~StopScope() = default;

}  // namespace hashlife
