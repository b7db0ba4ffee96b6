// Noticing that files have changed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace abut::play {

inline std::filesystem::path from_utf8(const std::string& path) {
    return std::u8string(path.begin(), path.end());
}

class Watch {
public:
    /// Watches these files and no others. One that was watched already is still compared with how it was at
    /// the last look, so a change made while a level was loading is not missed.
    void set(const std::vector<std::string>& paths) {
        std::map<std::string, Stamp> next;
        for (const std::string& path : paths)
            next[path] = stamps_.contains(path) ? stamps_[path] : stamp(path);
        stamps_.swap(next);
    }

    /// Whether any was written, made or removed since the last look.
    bool changed() {
        bool any = false;
        for (auto& [path, last] : stamps_) {
            const Stamp now = stamp(path);
            any = any || now != last;
            last = now;
        }
        return any;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp(const std::string& path) {
        std::error_code ignored;  // A missing file has a stamp of its own.
        const std::filesystem::path file = from_utf8(path);
        return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
    }

    std::map<std::string, Stamp> stamps_;
};

}  // namespace abut::play
