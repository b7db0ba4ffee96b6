// Naming the call that the game made, when that call works by making others.
#pragma once

namespace abut::detail {

/// While the outermost one lives, this thread's first refusal is reported under its name, and no later one
/// is.
class Alias {
public:
    explicit Alias(const char* name) : is_outermost_(current.name == nullptr) {
        if (is_outermost_) current = {name, false};
    }
    ~Alias() {
        if (is_outermost_) current = {};
    }
    Alias(const Alias&) = delete;
    Alias& operator=(const Alias&) = delete;

private:
    friend class Call;

    struct State {
        const char* name;
        bool has_reported;
    };
    static inline thread_local State current{};

    bool is_outermost_;
};

}  // namespace abut::detail
