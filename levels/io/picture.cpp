#include "io/picture.hpp"

#include "formats/readers.hpp"

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstring>

namespace abut::levels {
namespace {

/// libpng reports errors by a long jump, so the functions that call it hold nothing that needs destroying.
class Decoder {
public:
    explicit Decoder(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    bool read_header(Picture& picture) {
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, INT32_MAX, INT32_MAX);
        // Skips text, colour profiles and the like, which may be compressed and of any size.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        picture.width = static_cast<int>(png_get_image_width(png_, info_));
        picture.height = static_cast<int>(png_get_image_height(png_, info_));
        picture.has_alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                            png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
        return true;
    }

    bool read_pixels(Picture& picture, std::vector<std::uint8_t>& row) {
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
        png_read_update_info(png_, info_);
        if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
            read_pass(picture, row, {0, 0, 1, 1});
            return true;
        }
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
            read_pass(picture, row,
                      {PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                       PNG_PASS_ROW_OFFSET(pass)});
        }
        return true;
    }

    [[nodiscard]] const char* error() const { return error_.data(); }

private:
    /// Reads the pixels from (x, y) on, at steps of (w, h).
    void read_pass(Picture& picture, std::vector<std::uint8_t>& row, CellRect pass) {
        for (int y = pass.y; y < picture.height && pass.x < picture.width; y += pass.h) {
            png_read_row(png_, row.data(), nullptr);
            const std::size_t start = static_cast<std::size_t>(y) * static_cast<std::size_t>(picture.width);
            std::uint8_t* alpha = &picture.alpha[start];
            std::uint8_t* dark = picture.dark.empty() ? nullptr : &picture.dark[start];
            const std::uint8_t* rgba = row.data();
            for (int x = pass.x, width = picture.width; x < width; x += pass.w, rgba += 4) {
                alpha[x] = rgba[3];
                if (dark != nullptr)
                    dark[x] = 299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2] < 128'000 ? 1 : 0;
            }
        }
    }

    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<Decoder*>(png_get_error_ptr(png))->error_;
        std::string_view(message).copy(error.data(), error.size() - 1);
        png_longjmp(png, 1);
    }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file ends too soon");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    std::array<char, 256> error_{};
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Picture decode_png(const Source& source, Budget& budget, bool with_dark) {
    Picture picture;
    Decoder decoder(source.bytes);
    const auto broken = [&] { return Failure(source.path + ": not a valid PNG: " + decoder.error()); };
    if (!decoder.read_header(picture)) throw broken();
    if (std::max(picture.width, picture.height) > Shape::max_side) {
        throw Failure(source.path + ": past the limit of " + std::to_string(Shape::max_side) +
                      " px for a picture's side");
    }
    budget.spend_on_mask(picture.width, picture.height, source.path);
    picture.alpha.resize(static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height));
    if (with_dark) picture.dark.resize(picture.alpha.size());
    std::vector<std::uint8_t> row(static_cast<std::size_t>(picture.width) * 4);
    if (!decoder.read_pixels(picture, row)) throw broken();
    return picture;
}

void read_png(const Source& source, const LoadOptions& options, Draft& draft) {
    Picture picture = decode_png(source, draft.loading.budget, true);
    const auto named = [&](const char* name) {
        return std::ranges::any_of(
            std::array{&options.solid, &options.one_way, &options.actor, &options.crate, &options.sensor},
            [&](const auto* names) { return std::ranges::count(*names, name) > 0; });
    };
    const auto all_are = [](const std::vector<std::uint8_t>& plane, std::uint8_t value) {
        return std::ranges::all_of(plane, [value](std::uint8_t pixel) { return pixel == value; });
    };
    // Paint programs save an alpha channel whether or not it is used.
    const bool by_alpha = picture.has_alpha && (!all_are(picture.alpha, 255) || all_are(picture.dark, 0));
    std::string kind = by_alpha ? "opaque" : "dark";
    bool chosen = false;
    for (const char* name : {"opaque", "dark", "light"}) {
        draft.defined.insert(name);
        if (!named(name)) continue;
        if (chosen) draft.fail(R"(a picture is one mask: name only one of "opaque", "dark" and "light")");
        chosen = true;
        kind = name;
    }
    if (!chosen) {
        draft.level.guesses.emplace_back(
            by_alpha
                ? "Taken as the mask: every pixel whose alpha is above 0."
                : R"(Taken as the mask, as nothing is transparent: the pixels darker than mid grey. Name "light" for the others.)");
    }
    if (kind != "opaque") {
        const std::uint8_t unwanted = kind == "dark" ? 0 : 1;
        std::ranges::transform(picture.alpha, picture.dark, picture.alpha.begin(),
                               [unwanted](std::uint8_t alpha, std::uint8_t dark) {
                                   return dark == unwanted ? std::uint8_t{0} : alpha;
                               });
    }

    draft.level.size = {picture.width, picture.height};
    Item item{.layer = draft.add(Layer{{""}}), .decided = true};
    item.body.name = draft.level.name;
    item.body.kind = kind;
    item.body.def.shape =
        Shape::mask(picture.width, picture.height, std::span<const std::uint8_t>(picture.alpha));
    draft.add(std::move(item));
}

}  // namespace abut::levels
