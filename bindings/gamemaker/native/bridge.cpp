// The one function that GameMaker calls. It can pass only numbers and the address of a buffer.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "job.hpp"

namespace abut::gamemaker {
namespace {

template <class T>
constexpr std::size_t length_of = sizeof(T) / 8;

/// Takes a struct of doubles off the front.
template <class T>
T take(std::span<const double>& numbers) {
    T value;
    std::memcpy(&value, numbers.data(), sizeof value);
    numbers = numbers.subspan(length_of<T>);
    return value;
}

Reply error(const std::string& text) { return {Status::error, {}, text}; }

/// A game may have put anything in an instance's variables.
std::optional<Reply> fault_in(const Thing& t) {
    const auto is_in_range = [](double number) { return std::abs(number) <= 4e6; };
    const std::array numbers = {t.x, t.y, t.x_scale, t.y_scale, t.left, t.top, t.width, t.height};
    const auto fault = [&](const char* what) {
        return error("instance " + std::to_string(std::lround(t.id)) + what);
    };
    if (!std::ranges::all_of(numbers, is_in_range) || !std::isfinite(t.angle + t.picture.frame))
        return fault(" has a position, scale, angle or frame that is not a number, or is beyond 4000000");
    if (static_cast<Outline>(t.outline) == Outline::pixels && std::max(t.width, t.height) > 16384)
        return fault(" has a precise mask of more than 16384 pixels a side");
    return std::nullopt;
}

Reply respond(std::span<const double> numbers) {
    static Masks masks;
    static std::optional<Job> job;
    const auto message = static_cast<Message>(take<double>(numbers));
    if (message == Message::ask && numbers.size() == length_of<Question> + length_of<Thing>) {
        const auto question = take<Question>(numbers);
        const auto caller = take<Thing>(numbers);
        masks.forget_changeable();
        if (std::optional<Reply> fault = fault_in(caller)) return *fault;
        return job.emplace(question, caller, masks).begin();
    }
    if (message == Message::found && job && numbers.size() % length_of<Thing> == 0) {
        std::vector<Thing> things;
        while (!numbers.empty()) {
            if (std::optional<Reply> fault = fault_in(things.emplace_back(take<Thing>(numbers))))
                return *fault;
        }
        return job->take_things(things);
    }
    if (message == Message::pixels && job) return job->take_pixels(numbers);
    if (message == Message::forget && numbers.size() == 1) {
        masks.forget(numbers[0]);
        return {};
    }
    return error("the script and the library are of different versions: import the whole package again");
}

}  // namespace

/// Reads `count` numbers from the buffer, and writes its reply over them: their count and the numbers, or
/// text. A reply fits any buffer of 4 KB that the question's messages did.
extern "C" ABUT_API double abut_gamemaker_call(double* buffer, double count, double capacity) {
    if (buffer == nullptr || !(count >= 1 && count <= capacity)) return 0;
    const Reply reply = respond({buffer, static_cast<std::size_t>(count)});
    if (reply.status == Status::error) {
        if (static_cast<double>(reply.text.size()) >= capacity * sizeof(double)) return 0;
        std::memcpy(buffer, reply.text.c_str(), reply.text.size() + 1);
    } else {
        if (static_cast<double>(reply.numbers.size()) >= capacity) return 0;
        buffer[0] = static_cast<double>(reply.numbers.size());
        std::ranges::copy(reply.numbers, buffer + 1);
    }
    return static_cast<double>(reply.status);
}

}  // namespace abut::gamemaker
