#pragma once

#include "core/catalog/properties.h"
#include "core/formats/import/paste.h"
#include "core/model/report.h"

namespace clscope::importing {

/// What a listing says about one property: its value, or the error that the tool got instead.
struct Fact {
    const catalog::Property* property = nullptr;
    std::optional<PropertyValue> value;
    int error = 0;
};

Fact numberFact(const catalog::Property& property, std::uint64_t number);
/// The fact that `text` states; nothing when it is not understood.
std::optional<Fact> factFrom(const catalog::Property& property, std::string_view text);

bool isOfPlatform(const catalog::Property& property);
/// Whether there is a value or an error for it already.
bool speaksOf(const Answers& answers, const catalog::Property& property);

/// A report in the making. Facts go to the current platform and device, which are begun when needed.
class Draft {
public:
    Report report;

    void beginPlatform();
    /// Devices from here on are that platform's.
    void returnToPlatform(std::size_t index);
    void beginDevice();
    void endDevice() { inDevice_ = false; }
    /// Null before the first.
    Platform* platform();
    Device* device();
    [[nodiscard]] std::size_t platformIndex() const { return platform_; }
    [[nodiscard]] std::size_t devicesOn(std::size_t platform) const { return deviceCounts_.at(platform); }

    void add(const Fact& fact);
    /// For a kernel that the tool could not build on the current device.
    void addBuildLog(std::string_view log);
    void addToLoader(std::string_view name, std::string_view value);
    void addUnread(std::uint64_t number, std::string_view text);

    /// There are more platforms or devices than a report may have, so reading should stop.
    [[nodiscard]] bool overflows() const;
    /// The report, with the lines that were not understood and the findings.
    Result<Report> finish(std::string_view dialect, const Paste& paste) &&;

private:
    std::size_t platform_ = 0;
    bool inDevice_ = false;
    std::vector<std::size_t> deviceCounts_;
    Listing listing_;
};

}  // namespace clscope::importing
