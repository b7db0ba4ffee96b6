// An array that grows a page at a time, so that it never stalls to move and wastes little.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "math/grid.hpp"

namespace abut::detail {

template <class T, u32 page_size = 256>
class Paged {
public:
    Paged() = default;
    Paged(const Paged& other) { *this = other; }
    Paged(Paged&&) = delete;
    Paged& operator=(Paged&&) = delete;
    ~Paged() = default;

    /// Reuses the pages that it has.
    Paged& operator=(const Paged& other) {
        if (this == &other) return *this;
        for (u32 i = other.size_; i < size_; ++i) (*this)[i] = T{};
        for (u32 first = 0; first < other.size_; first += page_size) {
            const u32 page = first / page_size;
            if (page == pages_.size()) pages_.push_back(std::make_unique<Page>());
            std::copy_n(other.pages_[page]->begin(), (std::min)(page_size, other.size_ - first),
                        pages_[page]->begin());
        }
        size_ = other.size_;
        return *this;
    }

    [[nodiscard]] u32 size() const { return size_; }
    T& operator[](u32 i) { return (*pages_[i / page_size])[i % page_size]; }
    const T& operator[](u32 i) const { return (*pages_[i / page_size])[i % page_size]; }

    /// Leaves the elements as they are, to be overwritten.
    void clear() { size_ = 0; }

    void reserve(u32 count) {
        while (pages_.size() * page_size < count) pages_.push_back(std::make_unique<Page>());
    }
    /// Gives the new element's index.
    u32 grow() {
        reserve(size_ + 1);
        return size_++;
    }

private:
    using Page = std::array<T, page_size>;

    std::vector<std::unique_ptr<Page>> pages_;
    u32 size_ = 0;
};

/// Values that keep their index for as long as they are in it.
template <class T>
class Pool {
public:
    T& operator[](u32 i) { return items_[i]; }
    const T& operator[](u32 i) const { return items_[i]; }

    u32 add(const T& item) {
        if (free_.empty()) free_.push_back(items_.grow());
        const u32 i = free_.back();
        free_.pop_back();
        items_[i] = item;
        return i;
    }
    void remove(u32 i) {
        items_[i] = T{};
        free_.push_back(i);
    }

private:
    Paged<T> items_;
    std::vector<u32> free_;
};

}  // namespace abut::detail
