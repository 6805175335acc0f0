#include "core/present/listing.h"

#include "core/present/cells.h"

namespace clscope::present {

Document listingSummary(const Report& report) {
    if (!report.listing) return {};
    const std::uint64_t unread = report.listing->unreadCount;
    const std::string understood = unread == 0 ? "Every line was understood."
                                               : formatText("{} {} not understood.", counted(unread, "line"),
                                                            unread == 1 ? "was" : "were");
    Document document{paragraph(
        formatText("Read from a listing ({}), so nothing was run, and what it does not say is unknown. {}",
                   report.listing->dialect, understood),
        Tone::Muted)};
    if (!report.complete) {
        document.emplace_back(Paragraph{
            toned("The listing seems to be cut short: devices or properties may be left out.", Tone::Warn)});
    }
    return document;
}

Document unreadLines(const Report& report) {
    if (!report.listing || report.listing->unread.empty()) return {};
    const Listing& listing = *report.listing;
    Strings numbered;
    for (const ListingLine& line : listing.unread)
        numbered.push_back(formatText("{:>4}  {}", line.number, line.text));
    Document document{Code{join(numbered, "\n")}};
    if (listing.unreadCount > listing.unread.size())
        document.emplace_back(
            paragraph(formatText("And {} more.", listing.unreadCount - listing.unread.size()), Tone::Muted));
    return document;
}

}  // namespace clscope::present
