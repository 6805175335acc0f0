#pragma once

#include "core/present/document.h"

namespace clscope::exporting {

/// HTML that is known to be safe. The only ways to make it escape their text.
class Markup {
public:
    using Attributes = std::vector<std::pair<std::string_view, std::string>>;

    Markup() = default;
    static Markup text(std::string_view plain);
    /// Attributes with empty values are left out.
    static Markup element(std::string_view tag, const Attributes& attributes, const Markup& content = {});

    Markup& operator+=(const Markup& more) {
        html_ += more.html_;
        return *this;
    }
    friend Markup operator+(Markup left, const Markup& right) { return left += right; }
    [[nodiscard]] const std::string& html() const { return html_; }

private:
    std::string html_;
};

/// An element with a class and plain text in it.
Markup tagged(std::string_view tag, std::string cssClass, std::string_view plain);
/// The class that sets the colour of a device.
std::string colourClass(const present::Column& column);

Markup svgOf(const present::Chart& chart);
Markup svgOf(const present::Timeline& timeline);
Markup svgOf(const present::Bar& bar);
/// RGBA bytes as a picture.
Markup svgOf(const Numbers& pixels, std::uint64_t width);

}  // namespace clscope::exporting
