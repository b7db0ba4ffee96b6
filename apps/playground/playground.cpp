#include "playground.hpp"

#include <SDL.h>
#include <abut/scene.hpp>

#include <array>
#include <cmath>
#include <cstdio>

namespace abut::play {
namespace {

struct BuiltIn {
    const char* name;
    std::unique_ptr<Demo> (*make)();
};

constexpr std::array<BuiltIn, 5> built_ins = {{{"laser", make_laser},
                                               {"blocks", make_blocks},
                                               {"course", make_course},
                                               {"terrain", make_terrain},
                                               {"crowd", make_crowd}}};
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
    demo_ = on_level() ? make_level(level_, options_.top_down, nullptr) : built_ins[tab].make();
    frame_ = 0;
    reset_camera();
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
    if (on_level()) demo_ = make_level(level_, options_.top_down, demo_.get());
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
    const auto name = [this](Body body) { return demo_->name_of(body); };
    const levels::SceneText scene =
        levels::to_scene(demo_->world, name, "Saved by abut play at frame " + std::to_string(frame_));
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
            pointer_ = {1.0 * event.button.x, 1.0 * event.button.y};
            click(event.button.button);
            break;
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == SDL_BUTTON_LEFT) held_.erase(trigger);
            if (event.button.button != SDL_BUTTON_LEFT) panning_ = false;
            break;
        case SDL_MOUSEMOTION: {
            const Point at{1.0 * event.motion.x, 1.0 * event.motion.y};
            if (panning_ && pointer_) camera_.centre = camera_.centre - (at - *pointer_) * (1 / camera_.zoom);
            pointer_ = at;
            break;
        }
        case SDL_MOUSEWHEEL:
            if (event.wheel.y == 0) break;  // A touchpad scrolls sideways at the lightest brush.
            camera_.zoom_about(pointer_.value_or(camera_.panel.centre()), std::exp2(event.wheel.y / 2.0));
            camera_held_ = true;
            break;
        default: break;
    }
}

void Playground::click(int button) {
    if (button != SDL_BUTTON_LEFT) {
        panning_ = camera_held_ = true;
    } else if (const std::optional<std::size_t> tab = tab_at(*pointer_, level_tab + 1)) {
        open(*tab);
    } else if (camera_.panel.holds(*pointer_)) {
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
        case SDL_SCANCODE_C: reset_camera(); break;
        case SDL_SCANCODE_B: save(); break;
        case SDL_SCANCODE_Q: on_level() ? change_room(-1) : demo_->command(Command::less, input().aim); break;
        case SDL_SCANCODE_E: on_level() ? change_room(1) : demo_->command(Command::more, input().aim); break;
        case SDL_SCANCODE_T: demo_->command(Command::teleport, input().aim); break;
        case SDL_SCANCODE_G: demo_->command(Command::gravity, input().aim); break;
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
            .aim = camera_.to_world(pointer_.value_or(camera_.panel.centre())),
            .fire = down(trigger),
            .build = down(SDL_SCANCODE_F),
            .rewind = down(SDL_SCANCODE_Z)};
}

// ---- Time ----

void Playground::tick() {
    if (!paused_) step();
}

void Playground::step() {
    const Input now = input();
    tapped_.clear();
    demo_->step(now);
    ++frame_;
    if (!notice_.is_error && --notice_frames_ <= 0) notice_ = {};

    const bool steering = demo_->followed && (now.buttons.x != 0 || now.buttons.y != 0 || now.buttons.jump);
    if (steering && !panning_) camera_held_ = false;
    if (!camera_held_) follow(0.15);
}

// ---- The picture ----

void Playground::resize(Point window) {
    if (window.x == window_.x && window.y == window_.y) return;
    window_ = window;
    camera_.panel = world_panel(window);
    if (demo_ && !camera_held_) reset_camera();
}

void Playground::reset_camera() {
    const Point shown = to_point(demo_->shown);
    const double fit = std::min(camera_.panel.w / shown.x, camera_.panel.h / shown.y);
    camera_.zoom = fit > 1 ? std::floor(fit * 4) / 4 : std::max(fit, 1.0 / 1024);
    camera_held_ = false;
    follow(1);
}

void Playground::follow(double share) {
    camera_.follow((demo_->followed ? demo_->world.bounds(demo_->followed) : demo_->area).centre(),
                   demo_->area, share);
}

Body Playground::hovered() const {
    // While a built-in scene runs the pointer is for aiming, and a label would be in the way.
    if (!pointer_ || !camera_.panel.holds(*pointer_) || !(on_level() || paused_)) return {};
    return demo_->body_at(camera_.to_world(*pointer_), 4 / camera_.zoom);
}

std::string Playground::kind_and_role(Body body) const {
    constexpr std::array roles = {"solid", "actor", "crate", "sensor"};
    const BodyDef def = demo_->world.get(body);
    return (def.kind ? demo_->world.name(def.kind) + ", " : "") + (def.one_way ? "one-way " : "") +
           roles[static_cast<std::size_t>(def.role)];
}

std::string Playground::mode() const {
    return (paused_ ? "paused at frame " + std::to_string(frame_) + ", " : "") + "zoom " +
           decimal(camera_.zoom * 100, 0) + "%";
}

std::string Playground::title() const {
    std::string title = "abut: " + (on_level() ? level_.name : built_ins[tab_].name) + " | " + mode();
    if (const Body body = hovered()) title += " | " + demo_->name_of(body) + " (" + kind_and_role(body) + ")";
    return title;
}

void Playground::draw(Painter& painter) const {
    painter.begin(window_);
    painter.set_clip(camera_.panel);
    const View view{painter, camera_};
    demo_->draw_world(view);
    const Body body = hovered();
    if (body)
        view.bodies(demo_->world, {.only = body},
                    [](Body, bool) { return Style{palette::text.faded(0.03), palette::text}; });
    demo_->draw(view);
    if (body) view.label(input().aim, demo_->name_of(body), kind_and_role(body), palette::text);

    Hud hud{.tabs = demo_names(),
            .open_tab = tab_,
            .caption = demo_->caption,
            .status = demo_->status(),
            .mode = paused_ || camera_held_ ? mode() : "",
            .demo_hints = demo_->hints,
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
