// What the tests of scenes and of the command share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace abut::test {

/// A test with an empty folder of its own.
class Scratch : public testing::Test {
protected:
    void SetUp() override {
        folder_ = std::filesystem::temp_directory_path() / ("abut-" + std::to_string(std::random_device()()));
        ASSERT_TRUE(std::filesystem::create_directory(folder_));
    }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }

    std::string write(const std::string& name, const std::string& bytes) {
        std::ofstream(path(name), std::ios::binary) << bytes;
        return path(name);
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
        return bytes.str();
    }

private:
    std::filesystem::path folder_;
};

inline testing::AssertionResult says(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "\"" << text << "\" lacks \"" << part << "\"";
}

/// The files in and below a folder that have one of these extensions, sorted.
inline std::vector<std::string> files_under(const std::string& folder,
                                            const std::vector<std::string>& extensions) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (std::ranges::count(extensions, entry.path().extension().string()) > 0)
            files.push_back(entry.path().string());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace abut::test
