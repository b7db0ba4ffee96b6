// A picture as a level: one mask.
#include "formats/readers.hpp"
#include "io/picture.hpp"

#include <algorithm>
#include <array>

namespace abut::levels {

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
