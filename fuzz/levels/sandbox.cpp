#include "sandbox.hpp"

#include "io/text.hpp"
#include "load.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace abut::levels {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const char* what) {
    if (holds) return;
    static_cast<void>(std::fprintf(stderr, "%s\n", what));
    std::abort();
}

/// Gives a PNG's chunks their right checksums, or nearly every change would stop at the first.
void mend_checksums(std::string& png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t length = 0;
        for (std::size_t i = 0; i < 4; ++i) length = length << 8U | static_cast<unsigned char>(png[at + i]);
        if (length > png.size() - at - 12) return;
        const uLong sum =
            crc32(0, reinterpret_cast<const Bytef*>(&png[at + 4]), static_cast<uInt>(length + 4));
        for (std::size_t i = 0; i < 4; ++i) png[at + 8 + length + i] = static_cast<char>(sum >> (24 - 8 * i));
        at += length + 12;
    }
}

class Sandbox {
public:
    explicit Sandbox(const std::string& format) {
        const std::string data = ABUT_SOURCE_DIR "/tests/levels/data/";
        for (const auto& entry : fs::recursive_directory_iterator(data)) {
            const std::string path = entry.path().generic_string();
            if (entry.is_regular_file()) files_[path.substr(data.size())] = read_file(path).bytes;
        }
        for (const auto& [path, bytes] : files_) {
            if (!path.starts_with(format) || (format != "png" && path.ends_with(".png"))) continue;
            const Level level = load_within_bounds(path, {});
            for (const std::string& file : level.files) {
                if (level && file.starts_with(format) && files_.contains(file))
                    targets_.try_emplace(file, Target{files_[file], path});
            }
        }
        require(!targets_.empty(), "no fixture loads");
    }

    void run(std::string input) {
        const auto likeness = [&](const auto& target) {
            const std::string& bytes = target.second.bytes;
            return (std::ranges::mismatch(input, bytes).in1 - input.begin()) +
                   (std::mismatch(input.rbegin(), input.rend(), bytes.rbegin(), bytes.rend()).first -
                    input.rbegin());
        };
        const auto& [path, target] = *std::ranges::max_element(targets_, {}, likeness);
        if (input.starts_with("\x89PNG")) mend_checksums(input);
        files_[path] = input;
        Level level = load_within_bounds(target.level, {});
        if (level && input.size() % 2 == 0) {  // Half the inputs also try the way of named roles.
            check(level);
            LoadOptions options{.level = level.name};
            for (const TileLayer& layer : level.layers) options.solid.push_back(layer.name);
            if (!level.kinds.empty()) options.one_way.push_back(level.kinds.front().name);
            if (!level.bodies.empty()) options.crate.push_back(level.bodies.back().name);
            level = load_within_bounds(target.level, options);
        }
        check(level);
        files_[path] = target.bytes;
    }

private:
    struct Target {
        std::string bytes;
        /// The file to load so that this one is read.
        std::string level;
    };

    /// With small limits, so that the time goes to new paths and not to large sizes.
    [[nodiscard]] Level load_within_bounds(const std::string& path, const LoadOptions& options) const {
        Loading loading{Files([this](const std::string& name) {
            const auto file = files_.find(name);
            return file != files_.end() ? std::optional(file->second) : std::nullopt;
        })};
        Budget& budget = loading.budget;
        for (Allowance* allowance : {&budget.cells, &budget.body_cells, &budget.pixels, &budget.points})
            allowance->limit = 200'000;
        return load(path, options, loading);
    }

    static void check(const Level& level) {
        require(is_utf8(level.error), "the error is not UTF-8");
        require(level || level.bodies.empty(), "a refused level has bodies");
        World world;
        world.on_error([](const Error& error) { require(false, error.message); });
        add(world, level);
        require(world.size() == level.bodies.size(), "a body is missing");
        std::set<std::string> names;
        for (const LevelBody& body : level.bodies) {
            require(names.insert(body.name).second, "two bodies have one name");
            require(is_utf8(body.name) && is_utf8(body.kind), "a name is not UTF-8");
        }
        static_cast<void>(world.raycast({-10, -20}, {400, 300}, {.roles = all_roles}));
    }

    /// The fixtures, which are all that an input can refer to.
    std::map<std::string, std::string> files_;
    std::map<std::string, Target> targets_;
};

}  // namespace

void fuzz(const char* format, const std::uint8_t* data, std::size_t size) {
    static Sandbox sandbox(format);
    sandbox.run(std::string(data, data + size));
}

}  // namespace abut::levels
