#include "io/picture.hpp"

#include <abut/shape.hpp>

#include <png.h>

#include <algorithm>

namespace abut::levels {
namespace {

/// One pass of libpng over a file.
class Decoder {
public:
    explicit Decoder(const Source& source) : source_(source) {
        image.version = PNG_IMAGE_VERSION;
        check(png_image_begin_read_from_memory(&image, source.bytes.data(), source.bytes.size()));
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_image_free(&image); }

    template <class Sample>
    std::vector<Sample> samples(png_uint_32 format) {
        image.format = format;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        std::vector<Sample> all(std::size_t{image.width} * image.height * PNG_IMAGE_SAMPLE_CHANNELS(format));
        check(png_image_finish_read(&image, nullptr, all.data(), 0, nullptr));
        return all;
    }

    png_image image{};

private:
    void check(int status) const {
        if (status == 0) throw Failure(source_.path + ": not a valid PNG: " + image.message);
    }

    const Source& source_;
};

/// Whether the file holds a chunk of this type, sound or not.
bool has_chunk(std::string_view bytes, std::string_view type) {
    for (std::uint64_t at = 8; at + 8 <= bytes.size();) {
        const std::string_view chunk = bytes.substr(static_cast<std::size_t>(at), 8);
        if (chunk.ends_with(type)) return true;
        at += std::uint64_t{12} + png_get_uint_32(reinterpret_cast<png_const_bytep>(chunk.data()));
    }
    return false;
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Picture decode_png(const Source& source, Budget& budget, bool with_dark) {
    Decoder decoder(source);
    const png_uint_32 stored = decoder.image.format;
    Picture picture{.width = static_cast<int>(decoder.image.width),
                    .height = static_cast<int>(decoder.image.height),
                    .has_alpha = (stored & PNG_FORMAT_FLAG_ALPHA) != 0};
    if (std::max(picture.width, picture.height) > Shape::max_side) {
        throw Failure(source.path + ": past the limit of " + std::to_string(Shape::max_side) +
                      " px for a picture's side");
    }
    // libpng drops a faulty one and goes on, which would make all of the picture solid.
    if (!picture.has_alpha && has_chunk(source.bytes, "tRNS")) {
        throw Failure(source.path + ": its transparency (the tRNS chunk) is damaged; save the picture again");
    }
    budget.spend_on_mask(picture.width, picture.height, source.path);
    picture.alpha.resize(static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height));
    if (with_dark) picture.dark.resize(picture.alpha.size());

    auto rgba = decoder.samples<std::uint8_t>(PNG_FORMAT_RGBA);
    for (std::size_t i = 0; i < picture.alpha.size(); ++i) {
        const std::uint8_t* pixel = &rgba[4 * i];
        picture.alpha[i] = pixel[3];
        if (with_dark) picture.dark[i] = 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] < 128'000 ? 1 : 0;
    }
    if (picture.has_alpha && (stored & PNG_FORMAT_FLAG_LINEAR) != 0) {
        // In 8 bits, the faintest of 16 would round to nothing.
        rgba = std::vector<std::uint8_t>();
        const auto fine = Decoder(source).samples<std::uint16_t>(PNG_FORMAT_LINEAR_Y_ALPHA);
        for (std::size_t i = 0; i < picture.alpha.size(); ++i) {
            if (picture.alpha[i] == 0 && fine[2 * i + 1] != 0) picture.alpha[i] = 1;
        }
    }
    return picture;
}

}  // namespace abut::levels
