// How bad input is reported. A refused call changes nothing and gives its neutral result.
#pragma once

#include <cstdint>
#include <functional>

namespace abut {

enum class ErrorCode : std::uint8_t {
    invalid_number,    ///< NaN, an infinity, or the result of an overflow or a division by zero.
    out_of_range,      ///< A position past 4,000,000 px, or a shape placed past 4,194,304 px.
    stale_handle,      ///< A body or kind that this world does not have.
    invalid_shape,     ///< An invalid shape, or one of the wrong type for the call.
    invalid_argument,  ///< Anything else that makes no sense; the message says what.
    in_callback,       ///< A change to the world from inside one of its own callbacks.
    limit,             ///< More bodies or kinds than a world holds, or more values than a filter does.
    invalid_bytes,     ///< A world's bytes that are truncated, damaged or of a newer format.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    /// The call's name, a colon and a sentence that gives the cause. It lasts until the handler returns.
    const char* message = "";
};

/// Called on the thread of the refused call. What it does wrong itself is refused without calling it again.
using ErrorHandler = std::function<void(const Error&)>;

}  // namespace abut
