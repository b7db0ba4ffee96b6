// How the readers give up. The public functions catch this, so it never reaches a game.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace abut::levels {

/// `what()` is the whole message: "file:line:column: place: cause".
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A user's text for a message: in double quotes, with control characters escaped, and cut short if it is
/// long.
std::string quote(std::string_view text);

}  // namespace abut::levels
