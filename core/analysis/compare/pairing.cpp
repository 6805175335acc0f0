#include "core/analysis/compare/pairing.h"

#include <deque>
#include <set>

#include "core/catalog/claims.h"

namespace clscope::compare {
namespace {

/// Likeness costs a score for each two devices, so a made-up report with thousands is not tried.
constexpr std::size_t mostScores = 250'000;
constexpr double leastLikeness = 0.5;

struct Looks {
    std::string platform;
    std::string name;
    std::string kind;
    std::string uuid;
    std::string address;
    std::optional<std::uint64_t> vendor;
    std::optional<std::uint64_t> units;
    std::set<std::string> words;
};

std::vector<Looks> looksOf(const Report& report) {
    std::vector<Looks> all;
    all.reserve(report.devices.size());
    for (const Device& device : report.devices) {
        const Strings words = split(lowerCase(device.text("CL_DEVICE_NAME")), " -_(),/@");
        all.push_back({.platform = claims::name(report.platformOf(device)),
                       .name = claims::name(device),
                       .kind = device.has("CL_DEVICE_TYPE") ? claims::kind(device) : "",
                       .uuid = device.text("CL_DEVICE_UUID"),
                       .address = claims::pciAddress(device),
                       .vendor = device.number("CL_DEVICE_VENDOR_ID"),
                       .units = device.number("CL_DEVICE_MAX_COMPUTE_UNITS"),
                       .words = {words.begin(), words.end()}});
    }
    return all;
}

double likeness(const Looks& a, const Looks& b) {
    if (!a.kind.empty() && !b.kind.empty() && a.kind != b.kind) return 0;
    const auto shared = static_cast<double>(
        std::ranges::count_if(a.words, [&](const std::string& word) { return b.words.contains(word); }));
    const double name =
        shared / static_cast<double>(std::max<std::size_t>({1, a.words.size(), b.words.size()}));
    const auto worth = [](bool same) { return same ? 0.2 : 0; };
    return (0.6 * name) + worth(a.platform == b.platform) + worth(a.vendor && a.vendor == b.vendor) +
           (worth(a.units && a.units == b.units) / 2) +
           (2 * worth(!a.address.empty() && a.address == b.address));
}

class Pairing {
public:
    Pairing(const Report& before, const Report& after)
        : looks_{looksOf(before), looksOf(after)}, taken_(after.devices.size()) {
        for (std::size_t a = 0; a < before.devices.size(); ++a) pairs_.push_back({.devices = {a, {}}});
    }

    void pair(std::size_t a, std::size_t b, PairedBy by) {
        if (pairs_.at(a).devices[1] || taken_.at(b)) return;
        pairs_[a] = {.devices = {a, b}, .by = by};
        taken_[b] = true;
    }

    /// Pairs, in their order, the devices of one platform and name for which `mark` is the same.
    void pairSame(std::string Looks::* mark) {
        const auto keyOf = [mark](const Looks& each) {
            return Strings{each.platform, each.name, each.*mark};
        };
        std::map<Strings, std::deque<std::size_t>> waiting;
        for (const std::size_t b : free(1)) waiting[keyOf(looks_[1][b])].push_back(b);
        for (const std::size_t a : free(0)) {
            const auto found = waiting.find(keyOf(looks_[0][a]));
            if ((looks_[0][a].*mark).empty() || found == waiting.end() || found->second.empty()) continue;
            pair(a, found->second.front(), PairedBy::Identity);
            found->second.pop_front();
        }
    }

    void pairAlike() {
        const auto first = free(0);
        const auto second = free(1);
        if (first.size() * second.size() > mostScores) return;
        std::set<std::tuple<double, std::size_t, std::size_t>> bestFirst;
        for (const std::size_t a : first) {
            for (const std::size_t b : second) {
                if (const double score = likeness(looks_[0][a], looks_[1][b]); score >= leastLikeness)
                    bestFirst.emplace(-score, a, b);
            }
        }
        for (const auto& [score, a, b] : bestFirst) pair(a, b, PairedBy::Likeness);
    }

    [[nodiscard]] std::vector<DevicePair> result() const {
        std::vector<DevicePair> all = pairs_;
        for (const std::size_t b : free(1)) all.push_back({.devices = {std::nullopt, b}});
        return all;
    }

private:
    [[nodiscard]] std::vector<std::size_t> free(std::size_t side) const {
        std::vector<std::size_t> indexes;
        for (std::size_t i = 0; i < looks_.at(side).size(); ++i) {
            if (side == 0 ? !pairs_[i].devices[1] : !taken_[i]) indexes.push_back(i);
        }
        return indexes;
    }

    std::array<std::vector<Looks>, 2> looks_;
    std::vector<DevicePair> pairs_;
    std::vector<bool> taken_;
};

}  // namespace

std::vector<DevicePair> pairDevices(const Report& before, const Report& after, const ChosenPairs& chosen) {
    Pairing pairing(before, after);
    for (const auto& [a, b] : chosen) pairing.pair(a, b, PairedBy::User);
    for (const auto mark : {&Looks::uuid, &Looks::address, &Looks::name}) pairing.pairSame(mark);
    pairing.pairAlike();
    return pairing.result();
}

}  // namespace clscope::compare
