// Finding, reading and writing files. Paths are UTF-8 on every platform, and trouble is a `Failure`.
#pragma once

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

bool is_file(const std::string& path);
/// The file's name without its folder and extension.
std::string stem(const std::string& path);
/// The same for every path to one file.
std::string identity(const std::string& path);
/// The paths in a folder that have this extension (".yyp"), sorted. None if it is no folder.
std::vector<std::string> files_in(const std::string& folder, std::string_view extension);

/// The files of one load.
class Files {
public:
    /// Reads a file and notes it, within the limit on the size of them all.
    Source read(const std::string& path);

    /// The file that `reference`, written inside the file `from`, means. Forgives backslashes, another letter
    /// case and another encoding of accents. If there is no such file, gives the path as written.
    std::string resolve(const std::string& from, std::string_view reference);

    /// Makes `resolve` refuse whatever is not under this folder, so that a fuzzer's inputs stay in their own.
    void confine(std::string folder) { folder_ = std::move(folder); }

    /// Notes a file that belongs to the level, without reading it.
    void note(const std::string& path);
    /// The same for a picture that collision does not need, if it is there, so that nothing is written over
    /// it.
    void note_picture(const std::string& from, std::string_view reference);
    /// Each file that was read, tried or noted, once, in order.
    [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

private:
    const std::map<std::string, std::string>& listing(const std::string& folder);

    std::string folder_;
    std::vector<std::string> paths_;
    std::set<std::string> noted_;
    std::size_t bytes_read_ = 0;
    /// For each folder searched, its entries by their folded names.
    std::map<std::string, std::map<std::string, std::string>> listings_;
};

}  // namespace abut::levels
