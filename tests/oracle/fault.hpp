// How the oracle says that the library broke a rule.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace oracle {

struct Fault : std::runtime_error {
    Fault(const char* broken_rule, const std::string& details)
        : std::runtime_error(broken_rule + details), rule(broken_rule) {}

    /// The same text for every fault of one kind.
    const char* rule;
};

template <class... Details>
void require(bool kept, const char* rule, const Details&... details) {
    if (kept) return;
    std::ostringstream text;
    ((text << ' ' << details), ...);
    throw Fault(rule, text.str());
}

}  // namespace oracle
