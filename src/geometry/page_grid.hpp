// A grid of pages that copies share until one of them writes.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace abut::detail {

/// The object, copied first if anyone else holds it.
template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
    if (!pointer) {
        pointer = std::make_shared<T>();
    } else if (pointer.use_count() > 1) {
        pointer = std::make_shared<T>(*pointer);
    } else {
        // Taking and dropping a reference orders our writes after the reads of a holder that has just let go.
        std::shared_ptr<T>(pointer).reset();
    }
    return *pointer;
}

/// Rows are shared as well as pages, so the first write after a copy costs one row and one page. A page that
/// was never written takes no memory.
template <class Page>
class PageGrid {
public:
    PageGrid() = default;
    PageGrid(int columns, int rows)
        : columns_(index(columns)), rows_(columns == 1 && rows == 1 ? 0 : index(rows)) {}

    [[nodiscard]] const Page* find(int x, int y) const {
        if (rows_.empty()) return only_.get();
        const Row* row = rows_[index(y)].get();
        return row != nullptr ? (*row)[index(x)].get() : nullptr;
    }

    Page& edit(int x, int y) {
        if (rows_.empty()) return unshared(only_);
        Row& row = unshared(rows_[index(y)]);
        row.resize(columns_);
        return unshared(row[index(x)]);
    }

private:
    using Row = std::vector<std::shared_ptr<Page>>;

    static std::size_t index(int i) { return static_cast<std::size_t>(i); }

    std::size_t columns_ = 0;
    std::vector<std::shared_ptr<Row>> rows_;
    /// A grid of one page, as most sprites are, has no rows: they would cost each look three more reads.
    std::shared_ptr<Page> only_;
};

}  // namespace abut::detail
