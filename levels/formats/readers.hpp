// The reader of each format. Each fills in a `Draft`, or throws a `Failure`.
#pragma once

#include "io/json.hpp"
#include "level/draft.hpp"

#include <memory>

namespace abut::levels {

/// A file of several levels, which are read only when asked for.
class Project {
public:
    Project() = default;
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    virtual ~Project() = default;

    virtual void read(std::size_t index, Draft& draft) = 0;

    /// The levels, in the project's order.
    std::vector<std::string> names;
};

std::unique_ptr<Project> open_gamemaker(const JsonFile& file, Loading& loading);
std::unique_ptr<Project> open_ldtk(const JsonFile& file);

class Element;
void read_tiled(const Element& map, Draft& draft);

void read_png(const Source& source, const LoadOptions& options, Draft& draft);

/// Sets a property from JSON, or one for each value within it: "name.key", "name.0".
void set_property(Properties& properties, const std::string& name, Json value, Draft& draft);

}  // namespace abut::levels
