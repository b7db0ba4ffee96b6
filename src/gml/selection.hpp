// GameMaker's `obj` and `solid`, as the filters and predicates that a world takes.
#pragma once

#include <abut/gml.hpp>

#include <algorithm>
#include <variant>

#include "world/alias.hpp"

namespace abut::gml {

using detail::Alias;

/// The bodies that an `obj` argument names. Give a query both the filter, and the selection as its predicate.
class Selection {
public:
    Selection(const World& world, const ObjArg& obj, Body except = noone, bool prec = true)
        : world_(&world), obj_(&obj), filter_{.roles = all_roles, .ignore = except, .bounds_only = !prec} {
        // The predicate alone would do; this lets the world pass over the rest sooner.
        if (const auto* kind = std::get_if<Kind>(&obj.one_)) filter_.kinds = *kind;
        if (const auto* body = std::get_if<Body>(&obj.one_); body != nullptr && world.contains(*body)) {
            filter_.only = *body;
        }
    }

    [[nodiscard]] const Filter& filter() const { return filter_; }

    /// Whether `test` holds for any entry of the argument.
    template <class Test>
    [[nodiscard]] bool any(const Test& test) const {
        return test(obj_->one_) || std::ranges::any_of(obj_->objs_, test) ||
               std::ranges::any_of(obj_->kinds_, test) || std::ranges::any_of(obj_->bodies_, test);
    }

    /// Whether the body is selected in its own right or by its kind, and not merely by `all`.
    [[nodiscard]] bool names(Body body) const {
        return any([&](const Obj& obj) {
            if (const auto* kind = std::get_if<Kind>(&obj)) return world_->is_a(body, *kind);
            const auto* named = std::get_if<Body>(&obj);
            return named != nullptr && *named == body;
        });
    }

    bool operator()(Body body) const {
        return any([](const Obj& obj) { return std::holds_alternative<Everything>(obj); }) || names(body);
    }

private:
    const World* world_;
    const ObjArg* obj_;
    Filter filter_;
};

/// The bodies that are solid to a caller, in the same form.
class SolidTo {
public:
    SolidTo(const World& world, Body caller, const BodyDef& def)
        : world_(&world), caller_(caller), layers_(def.layers), mask_(def.mask) {}

    [[nodiscard]] Filter filter() const { return {.roles = {Role::solid, Role::crate}, .ignore = caller_}; }

    bool operator()(Body body) const {
        const BodyDef other = world_->get(body);
        return (other.layers & mask_) != 0 && (other.mask & layers_) != 0;
    }

private:
    const World* world_;
    Body caller_;
    std::uint64_t layers_;
    std::uint64_t mask_;
};

/// Whether the world takes this point. If not, it has said why.
inline bool accepts_point(const World& world, Vec2 at) {
    static_cast<void>(world.point(at));
    return at.valid() && std::max(abs(at.x), abs(at.y)) <= 4'000'000;
}

inline Placed placed_at(const BodyDef& def, Vec2 at) { return {def.shape, at, def.scale, def.angle}; }

}  // namespace abut::gml
