// A borrowed function.
#pragma once

#include <concepts>
#include <memory>
#include <type_traits>
#include <utility>

namespace abut {

template <class Signature>
class Callback;

/// Refers to a lambda or other callable for the length of one call, without copying it or allocating. Pass it
/// as an argument; do not store it. A callback may query the world that calls it, but changes are refused.
template <class Result, class... Args>
class Callback<Result(Args...)> {
public:
    constexpr Callback() = default;

    template <class F>
        requires(!std::same_as<F, Callback> && std::is_object_v<F> &&
                 std::is_invocable_r_v<Result, const F&, Args...>)
    Callback(const F& callable)
        : target_{.object = std::addressof(callable)}, call_([](Target target, Args... args) {
              return static_cast<Result>(
                  (*static_cast<const F*>(target.object))(std::forward<Args>(args)...));
          }) {}

    Callback(Result (*function)(Args...)) : target_{.function = function} {
        if (function == nullptr) return;
        call_ = [](Target target, Args... args) { return target.function(std::forward<Args>(args)...); };
    }

    explicit operator bool() const { return call_ != nullptr; }
    /// Only for a callback that is set.
    Result operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    union Target {
        const void* object;
        Result (*function)(Args...);
    };
    Target target_{};
    Result (*call_)(Target, Args...) = nullptr;
};

}  // namespace abut
