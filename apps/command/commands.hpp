// The subcommands, apart from how their arguments are parsed. Each gives the exit status, or throws
// `BadInput`.
#pragma once

#include <abut/levels.hpp>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace abut::command {

inline constexpr int exit_done = 0;
inline constexpr int exit_unmet = 1;
inline constexpr int exit_bad_input = 2;

class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What the command line said. Each subcommand uses a part.
struct Arguments {
    std::string path{};
    levels::LoadOptions load{};
    bool json = false;
    std::string output{};

    Vec2 from{};
    Vec2 to{};
    std::string kind{};
    std::vector<std::string> ignore{};

    std::optional<Rect> view{};
    /// Picture pixels to a level pixel; 0 to fit.
    double zoom = 0;
    bool labels = false;
    bool steps = false;
};

int run(const Arguments& arguments);
int cast(const Arguments& arguments);
int info(const Arguments& arguments);
int render(const Arguments& arguments);
int convert(const Arguments& arguments);
int example();

/// "(x, y)".
std::string point_text(Vec2 point);
/// A name from a file, with no control characters for a terminal to act on.
std::string printable(std::string_view text);
std::string in_quotes(std::string_view text);

}  // namespace abut::command
