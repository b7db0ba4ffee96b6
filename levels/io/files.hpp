// Finding, reading and writing files. Paths are UTF-8 on every platform, and trouble is a `Failure`.
#pragma once

#include <abut/levels.hpp>

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace abut::levels {

/// A file's bytes, and what to call it in messages.
struct Source {
    std::string path{};
    std::string bytes{};
};

/// Reads a file, within the limit on a file's size.
Source read_file(const std::string& path);
/// The same for standard input, whose path is "<stdin>": paths within it start from the working directory.
Source read_standard_input();

/// Writes the whole file or leaves what was there. Refuses to write over any of `inputs`, by whatever name.
void write_file(const std::string& path, std::string_view bytes, std::span<const std::string> inputs);

/// The file's name without its folder and extension.
std::string stem(const std::string& path);

/// The files of one load: those that the game supplies, or else those on the disk.
class Files {
public:
    Files() = default;
    explicit Files(ReadFile supply) : supply_(std::move(supply)) {}

    /// Reads a file and notes it, within the limit on the size of them all.
    Source read(const std::string& path);

    /// The file that `reference`, written inside the file `from`, means. Forgives backslashes and, on the
    /// disk, another letter case and another encoding of accents. If there is no such file, gives the path as
    /// written.
    std::string resolve(const std::string& from, std::string_view reference);

    bool exists(const std::string& path);
    /// The same for every path to one file.
    [[nodiscard]] std::string identity(const std::string& path) const;
    /// The paths in a folder on the disk that have this extension (".yyp"), sorted.
    [[nodiscard]] std::vector<std::string> within(const std::string& folder,
                                                  std::string_view extension) const;

    /// Notes a file that belongs to the level, without reading it.
    void note(const std::string& path);
    /// The same for a picture that collision does not need, if it is there, so that nothing is written over
    /// it.
    void note_picture(const std::string& from, std::string_view reference);
    /// Each file that was read, tried or noted, once, in order.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

private:
    Source read_supplied(const std::string& path);
    const std::map<std::string, std::string>& listing(const std::string& folder);

    ReadFile supply_;
    /// What `exists` was given, so that the game is not asked for it twice.
    std::optional<Source> supplied_;
    std::vector<std::string> paths_;
    std::set<std::string> noted_;
    std::size_t bytes_read_ = 0;
    /// For each folder searched, its entries by their folded names.
    std::map<std::string, std::map<std::string, std::string>> listings_;
};

}  // namespace abut::levels
