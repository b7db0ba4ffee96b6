// The roles that the caller names, and those that a level states in its properties.
#include "io/text.hpp"
#include "level/draft.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace abut::levels {
namespace {

/// One of the caller's names.
struct Wish {
    Role role = Role::solid;
    bool one_way = false;
    bool matched = false;
};

/// The wishes that apply to something, offered from the most particular on: the first gives the role.
struct Choice {
    std::optional<Role> role;
    bool one_way = false;

    void offer(const Choice& other) {
        if (!role) role = other.role;
        one_way = one_way || other.one_way;
    }
    void offer(Wish& wish) {
        wish.matched = true;
        offer({wish.role, wish.one_way});
    }
};

Choice stated_by(const Properties& properties) {
    Choice choice;
    for (const auto& [name, value] : properties) {
        const std::string key = fold(name);
        if (key == "one_way" || key == "oneway" || key == "one-way") choice.one_way = value == Property(true);
        const auto* text = std::get_if<std::string>(&value);
        if (key != "role" || text == nullptr) continue;
        const std::string role = fold(*text);
        if (role == "solid") choice.role = Role::solid;
        if (role == "actor") choice.role = Role::actor;
        if (role == "crate") choice.role = Role::crate;
        if (role == "sensor") choice.role = Role::sensor;
    }
    return choice;
}

class Wishes {
public:
    Wishes(const Draft& draft, const LoadOptions& options) : draft_(draft) {
        for (const auto& name : options.solid) add(name, Role::solid);
        for (const auto& name : options.actor) add(name, Role::actor);
        for (const auto& name : options.crate) add(name, Role::crate);
        for (const auto& name : options.sensor) add(name, Role::sensor);
        for (const auto& name : options.one_way) by_name_[name].one_way = true;
        for (auto& [name, wish] : by_name_) index_as_property(name, wish);
        for (const Layer& layer : draft.layers) {
            stated_in_layer_.push_back(stated_by(layer.properties).role);
            Choice& choice = of_layer_.emplace_back();
            for (const std::string& name : layer.names) offer(choice, name);
        }
    }

    Choice choice_for(const Item& item) {
        Choice choice;
        const LevelBody& body = item.body;
        if (!item.is_cell()) offer(choice, body.name);
        offer(choice, body.layer + ":" + body.kind);
        for (const std::string& tag : item.tags) {
            if (body.layer.size() <= longest_) offer(choice, body.layer + ":" + tag);
            offer(choice, tag);
        }
        if (item.by_tag_only) return choice;
        const Properties& inherited = draft_.layers[item.layer].properties;
        Choice by_layer;
        for (const auto& property : body.properties) {
            const auto [first, last] = by_property_.equal_range(property);
            const auto same = inherited.find(property.first);
            const bool own = same == inherited.end() || same->second != property.second;
            for (auto wish = first; wish != last; ++wish) (own ? choice : by_layer).offer(*wish->second);
        }
        choice.offer(of_kind(body.kind));
        const Choice stated = stated_by(body.properties);
        if (stated.role != stated_in_layer_[item.layer]) choice.offer(stated);
        if (item.shaped && item.is_cell()) offer(choice, body.layer + ":shaped");
        choice.offer(by_layer);
        choice.offer(of_layer_[item.layer]);
        choice.offer(stated);
        return choice;
    }

    void refuse_unmatched() const {
        if (std::ranges::all_of(by_name_, [](const auto& wish) { return wish.second.matched; })) return;
        std::set<std::string> layers;
        std::set<std::string> kinds;
        std::set<std::string> properties;
        std::set<std::string> others = draft_.defined;
        for (const Layer& layer : draft_.layers) layers.insert(layer.names.begin(), layer.names.end());
        for (const auto& kind : draft_.parents) kinds.insert(kind.first);
        for (const Item& item : draft_.items) {
            others.insert(item.tags.begin(), item.tags.end());
            for (const auto& property : item.body.properties) properties.insert(property.first);
        }
        layers.erase("");
        std::erase_if(others, [&](const auto& name) {
            return name.empty() || kinds.contains(name) || layers.contains(name);
        });
        for (const auto& [name, wish] : by_name_) {
            if (wish.matched || layers.contains(name) || kinds.contains(name) || properties.contains(name) ||
                others.contains(name)) {
                continue;
            }
            throw UnknownName(draft_.path + ": nothing is named " + quote(name) +
                              ". Layers: " + listed(layers) + ". Kinds: " + listed(kinds) + ". Properties: " +
                              listed(properties) + ". Other names: " + listed(others) + ".");
        }
    }

private:
    void add(const std::string& name, Role role) {
        if (by_name_.try_emplace(name, Wish{role}).first->second.role != role) {
            draft_.fail("the name " + quote(name) + " is given two roles");
        }
    }

    /// A value is typed as text, so it matches whatever it could be read as.
    void index_as_property(const std::string& name, Wish& wish) {
        longest_ = std::max(longest_, name.size());
        const std::size_t equals = name.find('=');
        const std::string key = name.substr(0, equals);
        const std::string text = equals == std::string::npos ? "true" : name.substr(equals + 1);
        const auto index = [&](Property value) {
            by_property_.emplace(std::pair(key, std::move(value)), &wish);
        };
        index(text);
        if (text == "true" || text == "false") index(text == "true");
        if (const auto number = parse_number(equals == std::string::npos ? "1" : text)) index(*number);
    }

    void offer(Choice& choice, const std::string& name) {
        if (const auto wish = by_name_.find(name); wish != by_name_.end() && !name.empty())
            choice.offer(wish->second);
    }

    /// Without recursion, since a scene's kinds may make a chain of any length.
    Choice of_kind(const std::string& kind) {
        std::vector<const std::string*> chain;
        const std::string* next = &kind;
        while (of_kind_.try_emplace(*next).second) {
            chain.push_back(next);
            if (const auto parent = draft_.parents.find(*next); parent != draft_.parents.end())
                next = &parent->second;
        }
        Choice choice = of_kind_[*next];
        for (; !chain.empty(); chain.pop_back()) {
            Choice& own = of_kind_[*chain.back()];
            offer(own, *chain.back());
            own.offer(choice);
            choice = own;
        }
        return choice;
    }

    const Draft& draft_;
    std::map<std::string, Wish> by_name_;
    std::multimap<Properties::value_type, Wish*> by_property_;
    std::size_t longest_ = 0;
    std::vector<Choice> of_layer_;
    std::vector<std::optional<Role>> stated_in_layer_;
    std::unordered_map<std::string, Choice> of_kind_;
};

}  // namespace

void assign_roles(Draft& draft, const LoadOptions& options) {
    Wishes wishes(draft, options);
    for (Item& item : draft.items) {
        const Choice choice = wishes.choice_for(item);
        if (!choice.role) continue;
        item.decided = true;
        item.body.def.role = *choice.role;
        item.body.def.one_way = choice.one_way && choice.role != Role::sensor;
    }
    wishes.refuse_unmatched();
}

}  // namespace abut::levels
