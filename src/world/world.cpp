// The world as a value: copies, options and kinds.
#include <abut/world.hpp>

#include "world/call.hpp"

namespace abut {

using detail::Call;
using detail::Quoted;
using detail::Slot;
using detail::WorldData;
using detail::WorldState;

World::World() : data_(std::make_unique<WorldData>()) {}
World::World(const WorldOptions& options) : World() { set_options(options); }
World::World(const World& other) : World() { *this = other; }
// What is moved from stays a working world.
World::World(World&& other) noexcept : World() { *this = std::move(other); }
World::~World() = default;

World& World::operator=(const World& other) {
    if (this != &other && Call(*data_, "operator=").may_write())
        static_cast<WorldState&>(*data_) = static_cast<const WorldState&>(*other.data_);
    return *this;
}

World& World::operator=(World&& other) noexcept {
    if (detail::CallbackGuard::is_guarded(*other.data_)) return *this = other;
    if (Call(*data_, "operator=").may_write()) data_.swap(other.data_);
    return *this;
}

WorldOptions World::options() const {
    return {detail::to_vec(data_->up * detail::one_pixel), Fixed::from_raw(data_->unstick)};
}

void World::set_options(const WorldOptions& options) {
    const Call call(*data_, "set_options");
    if (call.may_write() && call.direction("up", options.up) && call.size("unstick", options.unstick)) {
        data_->up = signs(detail::to_point(options.up));
        data_->unstick = options.unstick.raw();
    }
}

void World::on_error(ErrorHandler handler) {
    if (!Call(*data_, "on_error").may_write()) return;
    data_->error_handler = handler ? std::make_shared<const ErrorHandler>(std::move(handler)) : nullptr;
}

Kind World::kind(std::string_view name, Kind parent) {
    Kind result = find_kind(name);
    if (result && (!parent || this->parent(result) == parent)) return result;
    const Call call(*data_, "kind");
    if (!call.may_write() || !call.kind("the parent", parent) ||
        !call.require(!name.empty(), "the name is empty") ||
        !call.require(!data_->descends(parent.id, result.id),
                      "{} cannot be the parent of {}, which would then descend from itself",
                      Quoted{this->name(parent)}, Quoted{name})) {
        return {};
    }
    detail::KindTable& table = detail::unshared(data_->kinds);
    if (!result) {
        table.names.emplace_back(name);
        table.parents.push_back(0);
        result.id = data_->kind_count();
        table.ids.emplace(name, result.id);
    }
    data_->roster.adopt(result.id, parent.id, table.parents);
    table.parents[result.id - 1] = parent.id;
    return result;
}

Kind World::find_kind(std::string_view name) const {
    if (!data_->kinds) return {};
    const auto found = data_->kinds->ids.find(name);
    return found == data_->kinds->ids.end() ? Kind{} : Kind{found->second};
}

std::string World::name(Kind kind) const {
    return kind && Call(*data_, "name").kind("the kind", kind) ? data_->kinds->names[kind.id - 1] : "";
}

Kind World::parent(Kind kind) const {
    return {kind && Call(*data_, "parent").kind("the kind", kind) ? data_->kinds->parents[kind.id - 1] : 0};
}

bool World::is_a(Body body, Kind kind) const {
    const Call call(*data_, "is_a");
    const Slot slot = call.body(body);
    return slot != detail::no_slot && call.kind("the kind", kind) &&
           data_->descends(data_->cores[slot].kind, kind.id);
}

}  // namespace abut
