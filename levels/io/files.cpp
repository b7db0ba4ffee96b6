#include "io/files.hpp"

#include "io/failure.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace abut::levels {
namespace {

namespace fs = std::filesystem;

fs::path native(std::string_view path) { return std::u8string(path.begin(), path.end()); }

std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

File open_file(const fs::path& path, const std::string& mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()));
#else
    return File(std::fopen(path.c_str(), mode.c_str()));
#endif
}

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void too_large(const std::string& path) {
    throw Failure(path + ": past the limit of " + std::to_string(limits::file_bytes / limits::mebi) +
                  " MiB for a file");
}

Source read_all(std::FILE* file, const std::string& path) {
    Source source{.path = path};
    std::array<char, 16384> block{};
    for (std::size_t count = block.size(); count == block.size();) {
        count = std::fread(block.data(), 1, block.size(), file);
        if (source.bytes.size() + count > limits::file_bytes) too_large(path);
        source.bytes.append(block.data(), count);
    }
    if (std::ferror(file) != 0) throw Failure(path + ": cannot read it: " + last_error().message());
    return source;
}

std::error_code write_all(const File& file, std::string_view bytes, bool to_disk) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) return last_error();
    if (std::fflush(file.get()) != 0) return last_error();
#ifdef _WIN32
    if (to_disk && _commit(_fileno(file.get())) != 0) return last_error();
#else
    if (to_disk && fsync(fileno(file.get())) != 0 && errno != EINVAL) return last_error();
#endif
    return {};
}

/// While one lives, Ctrl+C and the like wait.
class SignalsHeld {
public:
#ifndef _WIN32
    SignalsHeld() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ}) sigaddset(&held, signal);
        pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    SignalsHeld(const SignalsHeld&) = delete;
    SignalsHeld& operator=(const SignalsHeld&) = delete;
    ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
#endif
};

/// Makes a file that holds the bytes, where there is none yet.
std::error_code create_file(const fs::path& path, std::string_view bytes) {
#ifdef O_TMPFILE
    // Where the file system allows, it has no name until it is whole: even a kill leaves nothing behind.
    const int nameless = ::open(path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (const File file{nameless >= 0 ? fdopen(nameless, "wb") : nullptr}) {
        if (const std::error_code error = write_all(file, bytes, true)) return error;
        const std::string self = "/proc/self/fd/" + std::to_string(nameless);
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0) return {};
    }
#endif
    const File file = open_file(path, "wbx");
    return file ? write_all(file, bytes, true) : last_error();
}

/// Writes beside the target, then renames: a reader sees the old file or the new one, never part of it.
std::error_code replace_file(const fs::path& target, std::string_view bytes) {
    [[maybe_unused]] const SignalsHeld held;
    const std::string name = ".abut-" + std::to_string(std::random_device()()) + ".part";
    const fs::path draft = (target.has_parent_path() ? target.parent_path() : ".") / name;
    std::error_code error = create_file(draft, bytes);
    if (error == std::errc::file_exists) return error;
    std::error_code ignored;
    if (const auto old = fs::status(target, ignored); fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!error) fs::rename(draft, target, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

}  // namespace

Source read_file(const std::string& path) {
    if (path.empty()) throw Failure("the file's path is empty");
    if (path.find('\0') != std::string::npos) throw Failure(quote(path) + ": a path cannot hold a zero byte");
    std::error_code error;
    if (fs::is_directory(native(path), error)) throw Failure(path + ": it is a folder, not a file");
    if (const auto size = fs::file_size(native(path), error); !error && size > limits::file_bytes)
        too_large(path);
    const File file = open_file(native(path), "rb");
    if (!file) throw Failure(path + ": cannot open it: " + last_error().message());
    return read_all(file.get(), path);
}

Source read_standard_input() {
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    return read_all(stdin, "<stdin>");
}

void write_file(const std::string& path, std::string_view bytes, std::span<const std::string> inputs) {
    const fs::path target = native(path);
    std::error_code error;
    const bool is_input = std::ranges::any_of(
        inputs, [&](const std::string& input) { return fs::equivalent(target, native(input), error); });
    if (is_input) throw Failure(path + ": will not write over it, because it is an input");
    const fs::file_status status = fs::status(target, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {  // A pipe or a terminal must not be replaced.
        const File file = open_file(target, "wb");
        error = file ? write_all(file, bytes, false) : last_error();
    } else {
        const fs::path real = fs::canonical(target, error);  // A link stays a link.
        error = replace_file(error ? target : real, bytes);
    }
    if (error) throw Failure(path + ": cannot write it: " + error.message());
}

std::string stem(const std::string& path) { return showable(utf8(native(path).stem())); }

bool Files::exists(const std::string& path) {
    std::error_code error;
    if (!supply_) return fs::is_regular_file(native(path), error);
    if (supplied_ && supplied_->path == path) return true;
    std::optional<std::string> bytes = supply_(path);
    if (bytes) supplied_ = {path, std::move(*bytes)};
    return bytes.has_value();
}

std::string Files::identity(const std::string& path) const {
    if (supply_) return utf8(native(path).lexically_normal());
    std::error_code error;
    const fs::path real = fs::canonical(native(path), error);
    return error ? path : utf8(real);
}

std::vector<std::string> Files::within(const std::string& folder, std::string_view extension) const {
    std::vector<std::string> paths;
    if (supply_) return paths;
    std::error_code error;
    for (fs::directory_iterator entry(native(folder), error), end; !error && entry != end;
         entry.increment(error)) {
        if (fold(utf8(entry->path().extension())) == extension) paths.push_back(utf8(entry->path()));
    }
    std::ranges::sort(paths);
    return paths;
}

Source Files::read_supplied(const std::string& path) {
    if (!exists(path) || !supplied_) throw Failure(path + ": the game's `read` function has no such file");
    Source source = std::move(*supplied_);
    supplied_.reset();
    if (source.bytes.size() > limits::file_bytes) too_large(path);
    return source;
}

Source Files::read(const std::string& path) {
    note(path);
    // Only the caller may name a pipe or a device: one named inside a file could keep us waiting for ever.
    std::error_code error;
    if (!supply_ && path != paths_.front() && fs::is_other(native(path), error))
        throw Failure(path + ": not an ordinary file");
    Source source = supply_ ? read_supplied(path) : read_file(path);
    bytes_read_ += std::max(source.bytes.size(), limits::least_file_bytes);
    if (bytes_read_ > limits::total_file_bytes) {
        throw Failure(path + ": past the limit of " +
                      std::to_string(limits::total_file_bytes / limits::mebi) +
                      " MiB for all the files of a level");
    }
    return source;
}

std::string Files::resolve(const std::string& from, std::string_view reference) {
    if (reference.size() > limits::path_bytes) {
        throw Failure(from + ": the path " + quote(reference) + " is past the limit of " +
                      std::to_string(limits::path_bytes) + " bytes");
    }
    std::string written(reference);
    std::ranges::replace(written, '\\', '/');
    const fs::path direct = native(from).parent_path() / native(written);
    if (supply_) return utf8(direct.lexically_normal());
    std::error_code error;
    if (fs::exists(direct, error)) {
        // Through a linked folder, "a/../b" need not be "b".
        const fs::path tidy = direct.lexically_normal();
        return utf8(tidy == direct || fs::equivalent(tidy, direct, error) ? tidy : direct);
    }
    fs::path found;
    for (const fs::path& part : direct.lexically_normal()) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const auto& entries = listing(found.empty() ? "." : utf8(found));
        const auto entry = entries.find(fold(utf8(part)));
        if (entry == entries.end()) return utf8(direct.lexically_normal());
        found /= native(entry->second);
    }
    return utf8(found);
}

void Files::note(const std::string& path) {
    if (noted_.insert(path).second) paths_.push_back(path);
}

void Files::note_picture(const std::string& from, std::string_view reference) {
    if (reference.empty() || reference.size() > limits::path_bytes) return;
    if (const std::string path = resolve(from, reference); supply_ || exists(path)) note(path);
}

const std::map<std::string, std::string>& Files::listing(const std::string& folder) {
    const auto [place, is_new] = listings_.try_emplace(identity(folder));
    if (!is_new) return place->second;
    std::error_code error;
    for (fs::directory_iterator entry(native(folder), error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = utf8(entry->path().filename());
        std::string& kept = place->second[fold(name)];
        if (kept.empty() || name < kept)
            kept = name;  // The same choice in whatever order the folder is listed.
    }
    return place->second;
}

}  // namespace abut::levels
