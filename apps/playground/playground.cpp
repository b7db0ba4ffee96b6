#include "playground.hpp"

#include <SDL.h>
#include <abut/scene.hpp>

#include <cmath>
#include <cstdio>

namespace abut::play {
namespace {

/// A loaded level's tab comes after theirs.
constexpr std::size_t level_tab = built_ins.size();

/// The left mouse button, as one more key.
constexpr int trigger = SDL_NUM_SCANCODES;

}  // namespace

std::vector<std::string> demo_names() {
    std::vector<std::string> names(built_ins.size());
    std::ranges::transform(built_ins, names.begin(), &BuiltIn::name);
    return names;
}

Playground::Playground(Options options) : options_(std::move(options)) {}

// ---- What is open ----

std::string Playground::start() {
    if (!options_.path.empty()) {
        if (!load(options_.load)) return notice_.text;
        for (const std::string& guess : level_.guesses)
            std::fprintf(stderr, "abut: guessed: %s\n", guess.c_str());
        for (const std::string& warning : level_.warnings)
            std::fprintf(stderr, "abut: warning: %s\n", warning.c_str());
        open(level_tab);
        return "";
    }
    const std::vector<std::string> names = demo_names();
    const auto found = options_.demo.empty() ? names.begin() : std::ranges::find(names, options_.demo);
    if (found == names.end()) return "there is no built-in scene called \"" + options_.demo + "\"";
    open(static_cast<std::size_t>(found - names.begin()));
    return "";
}

bool Playground::on_level() const { return tab_ == level_tab; }

void Playground::open(std::size_t tab) {
    if (tab == level_tab && options_.path.empty()) return;
    tab_ = tab;
    stage_.open(on_level() ? make_level(level_, options_.top_down, nullptr) : built_ins[tab].make());
}

bool Playground::load(const levels::LoadOptions& options) {
    levels::Level level = levels::load(options_.path, options);
    std::vector<std::string> files = level.files;
    if (!level) files.insert(files.end(), level_.files.begin(), level_.files.end());
    watch_.set(files);
    if (!level) {
        notice_ = {level.error, true};
        return false;
    }
    notice_ = {};
    level_ = std::move(level);
    rooms_ = levels::list(options_.path).names;
    return true;
}

void Playground::check_files() {
    if (!watch_.changed()) return;
    if (!load(options_.load)) return tell(notice_.text, true);
    if (on_level()) stage_.replace(make_level(level_, options_.top_down, &demo()));
    tell("Reloaded " + options_.path);
}

void Playground::change_room(int by) {
    if (rooms_.size() < 2) return;
    // Counting from the room last asked for lets the user step past one that does not load.
    const std::string& current = options_.load.level.empty() ? level_.name : options_.load.level;
    const auto index = std::ranges::find(rooms_, current) - rooms_.begin();
    const auto count = std::ssize(rooms_);
    options_.load.level = rooms_[static_cast<std::size_t>((index + count + by) % count)];
    if (!load(options_.load)) return tell(notice_.text, true);
    open(level_tab);
}

void Playground::save() {
    std::string path;
    std::error_code ignored;
    for (int number = 1; path.empty() || std::filesystem::exists(path, ignored); ++number) {
        path = "abut-scene-" + std::to_string(number) + ".json";
    }
    const auto name = [this](Body body) { return demo().name_of(body); };
    const levels::SceneText scene =
        levels::to_scene(demo().world, name, "Saved by abut play at frame " + std::to_string(stage_.frame()));
    const std::string error = scene ? levels::save_file(path, scene.text) : scene.error;
    tell(error.empty() ? "Saved " + path : error, !error.empty());
}

void Playground::tell(const std::string& text, bool is_error) {
    std::fprintf(stderr, "%s\n", text.c_str());
    notice_ = {text, is_error};
    notice_frames_ = 180;
}

// ---- Input ----

void Playground::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: closed_ = true; break;
        case SDL_KEYDOWN:
            if (event.key.repeat == 0 || event.key.keysym.scancode == SDL_SCANCODE_N)
                press(event.key.keysym.scancode);
            break;
        case SDL_KEYUP: held_.erase(event.key.keysym.scancode); break;
        case SDL_MOUSEBUTTONDOWN:
            click(event.button.button, {1.0 * event.button.x, 1.0 * event.button.y});
            break;
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == SDL_BUTTON_LEFT) held_.erase(trigger);
            if (event.button.button != SDL_BUTTON_LEFT) stage_.set_panning(false);
            break;
        case SDL_MOUSEMOTION: stage_.move_pointer({1.0 * event.motion.x, 1.0 * event.motion.y}); break;
        case SDL_MOUSEWHEEL:
            // A touchpad scrolls sideways at the lightest brush.
            if (event.wheel.y != 0) stage_.zoom(std::exp2(event.wheel.y / 2.0));
            break;
        default: break;
    }
}

void Playground::click(int button, Point at) {
    stage_.move_pointer(at);
    if (button != SDL_BUTTON_LEFT) {
        stage_.set_panning(true);
    } else if (const std::optional<std::size_t> tab = tab_at(at, level_tab + 1)) {
        open(*tab);
    } else if (camera().panel.holds(at)) {
        press(trigger);
    }
}

void Playground::press(int scancode) {
    held_.insert(scancode);
    tapped_.insert(scancode);
    if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_6)
        open(static_cast<std::size_t>(scancode - SDL_SCANCODE_1));
    switch (scancode) {
        case SDL_SCANCODE_ESCAPE: closed_ = true; break;
        case SDL_SCANCODE_P: paused_ = !paused_; break;
        case SDL_SCANCODE_N:
            paused_ = true;
            step();
            break;
        case SDL_SCANCODE_R: open(tab_); break;
        case SDL_SCANCODE_C: stage_.reset_camera(); break;
        case SDL_SCANCODE_B: save(); break;
        case SDL_SCANCODE_Q: on_level() ? change_room(-1) : stage_.command(Command::less); break;
        case SDL_SCANCODE_E: on_level() ? change_room(1) : stage_.command(Command::more); break;
        case SDL_SCANCODE_T: stage_.command(Command::teleport); break;
        case SDL_SCANCODE_G: stage_.command(Command::gravity); break;
        default: break;
    }
}

Input Playground::input() const {
    const auto down = [this](auto... keys) {
        return ((held_.contains(keys) || tapped_.contains(keys)) || ...);
    };
    const auto axis = [](bool less, bool more) { return static_cast<int>(more) - static_cast<int>(less); };
    const bool up = down(SDL_SCANCODE_W, SDL_SCANCODE_UP);
    return {.buttons = {.x = axis(down(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                                  down(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT)),
                        .y = axis(up, down(SDL_SCANCODE_S, SDL_SCANCODE_DOWN)),
                        .jump = up || down(SDL_SCANCODE_SPACE)},
            .fire = down(trigger),
            .build = down(SDL_SCANCODE_F),
            .rewind = down(SDL_SCANCODE_Z)};
}

// ---- Time ----

void Playground::tick() {
    if (!paused_) step();
}

void Playground::step() {
    stage_.step(input());
    tapped_.clear();
    if (!notice_.is_error && --notice_frames_ <= 0) notice_ = {};
}

// ---- The picture ----

void Playground::resize(Point window) {
    if (window.x == window_.x && window.y == window_.y) return;
    window_ = window;
    stage_.resize(world_panel(window));
}

Body Playground::hovered() const {
    // While a built-in scene runs the pointer is for aiming, and a label would be in the way.
    return on_level() || paused_ ? stage_.hovered() : Body{};
}

std::string Playground::mode() const {
    return (paused_ ? "paused at frame " + std::to_string(stage_.frame()) + ", " : "") + "zoom " +
           decimal(camera().zoom * 100, 0) + "%";
}

std::string Playground::title() const {
    std::string title = "abut: " + (on_level() ? level_.name : built_ins[tab_].name) + " | " + mode();
    if (const Body body = hovered())
        title += " | " + demo().name_of(body) + " (" + stage_.kind_and_role(body) + ")";
    return title;
}

void Playground::draw(SdlPainter& painter) const {
    painter.begin(window_);
    stage_.draw(painter, hovered());

    Hud hud{.tabs = demo_names(),
            .open_tab = tab_,
            .caption = demo().caption,
            .status = demo().status(),
            .mode = paused_ || stage_.camera_held() ? mode() : "",
            .demo_hints = demo().hints,
            .common_hints = {{"Wheel", "zoom"},
                             {"Right-drag", "pan"},
                             {"C", "camera"},
                             {"P", "pause"},
                             {"N", "step"},
                             {"R", "restart"},
                             {"B", "save for a bug report"},
                             {"Esc", "quit"}},
            .notice = notice_};
    if (!options_.path.empty()) hud.tabs.emplace_back("your level");
    if (on_level() && rooms_.size() > 1) hud.demo_hints.push_back({"Q E", "previous, next level"});
    painter.set_clip({0, 0, window_.x, window_.y});
    draw_hud(painter, window_, hud);
    painter.flush();
}

}  // namespace abut::play
