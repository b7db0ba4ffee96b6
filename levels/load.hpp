// Loading from inside the library, where trouble is a `Failure`.
#pragma once

#include "io/budget.hpp"
#include "io/files.hpp"

#include <abut/levels.hpp>

namespace abut::levels {

/// What one load shares among all the files that it reads.
struct Loading {
    Files files{};
    Budget budget{};
    /// The levels being loaded, outermost first.
    std::vector<std::string> open{};
};

/// What `load` does, but that it leaves `Level::files` to the caller (see `loading.files.paths()`). A scene
/// calls this for the level that it names; cycles and deep nesting are refused here.
Level load_level(const std::string& path, const LoadOptions& options, Loading& loading);

/// The public `load`, within the caller's limits.
Level load(std::string_view path, const LoadOptions& options, Loading& loading);

}  // namespace abut::levels
